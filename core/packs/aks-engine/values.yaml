# An API model's defaults depend on its other settings, so the templates hold them. The schema names each.
