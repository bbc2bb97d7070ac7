package heat

import (
	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

const (
	heatConfig = "Heat 19.0.0, heat/common/config.py"
	novaTypes  = "Nova, nova/api/validation/parameter_types.py"
	byDefault  = "Heat refuses the stack, unless the cloud's operator has raised "
	byNova     = "Nova refuses the server, and the stack fails."
)

// A limit that an operator may raise is a warning.
var (
	templateSize  = row("template", 524_288, "bytes", report.Warning, byDefault+"max_template_size.", heatConfig)
	requestSize   = row("request", 1<<20, "bytes", report.Warning, byDefault+"max_json_body_size.", "Heat 19.0.0, heat/common/wsgi.py")
	resourceCount = row("resources", 1000, "resources", report.Warning, byDefault+"max_resources_per_stack.", heatConfig)
	nestingDepth  = row("nesting", 5, "levels", report.Warning, byDefault+"max_nested_stack_depth.", heatConfig)
	stackTimeout  = row("stack-timeout", 3600, "seconds", report.Warning, "The stack's own timeout ends the wait first: pass --timeout, in minutes, to openstack stack create.", heatConfig)
	waitTimeout   = row("wait-timeout", 43_200, "seconds", report.Error, "Heat waits for 12 hours at most.", "Heat 19.0.0, OS::Heat::WaitCondition")
	userDataSize  = row("user-data", 49_149, "bytes", report.Error, "Nova takes 65,535 characters of base64, and refuses the server. Have it download large files instead.", "Nova, nova/api/openstack/compute/schemas/servers.py")
	serverName    = row("server-name", 255, "characters", report.Error, byNova, novaTypes)
	metadataKey   = row("metadata-key", 255, "characters", report.Error, byNova, novaTypes)
	metadataValue = row("metadata-value", 255, "characters", report.Error, byNova, novaTypes)
	metadataCount = row("metadata-items", 128, "entries", report.Warning, "Nova refuses the server, unless the project's quota metadata_items is higher.", "Nova, the quota option metadata_items")
)

func row(name string, most int, unit string, severity report.Severity, consequence, source string) *check.Limit {
	return &check.Limit{ID: "heat/" + name, Max: most, Unit: unit, Severity: severity, Consequence: consequence, Source: source}
}

// Limits lists the limits that are measured.
func Limits() []*check.Limit {
	return []*check.Limit{templateSize, requestSize, resourceCount, nestingDepth, stackTimeout, waitTimeout, userDataSize, serverName, metadataKey, metadataValue, metadataCount}
}
