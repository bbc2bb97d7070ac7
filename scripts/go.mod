module throughline/scripts

go 1.26.0
