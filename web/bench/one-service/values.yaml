# The name of the Service.
nameOverride: ""
