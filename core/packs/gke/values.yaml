# Defaults are in the templates, and the schema describes them.
