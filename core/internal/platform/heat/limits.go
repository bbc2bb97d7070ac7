package heat

import "throughline/core/internal/check"

const (
	heatConfig = "Heat 19.0.0, heat/common/config.py"
	novaTypes  = "Nova, nova/api/validation/parameter_types.py"
	byDefault  = "Heat refuses the stack, unless the cloud's operator has raised "
	byNova     = "Nova refuses the server, and the stack fails."
)

var limits = check.Table{Prefix: "heat/"}

// A limit that an operator may raise is a warning.
var (
	templateSize  = limits.Warning("template", 524_288, "bytes", byDefault+"max_template_size.", heatConfig)
	requestSize   = limits.Warning("request", 1<<20, "bytes", byDefault+"max_json_body_size.", "Heat 19.0.0, heat/common/wsgi.py")
	resourceCount = limits.Warning("resources", 1000, "resources", byDefault+"max_resources_per_stack.", heatConfig)
	nestingDepth  = limits.Warning("nesting", 5, "levels", byDefault+"max_nested_stack_depth.", heatConfig)
	stackTimeout  = limits.Warning("stack-timeout", 3600, "seconds", "The stack's own timeout ends the wait first: pass --timeout, in minutes, to openstack stack create.", heatConfig)
	waitTimeout   = limits.Error("wait-timeout", 43_200, "seconds", "Heat waits for 12 hours at most.", "Heat 19.0.0, OS::Heat::WaitCondition")
	userDataSize  = limits.Error("user-data", 49_149, "bytes", "Nova takes 65,535 characters of base64, and refuses the server. Have it download large files instead.", "Nova, nova/api/openstack/compute/schemas/servers.py")
	serverName    = limits.Error("server-name", 255, "characters", byNova, novaTypes)
	metadataKey   = limits.Error("metadata-key", 255, "characters", byNova, novaTypes)
	metadataValue = limits.Error("metadata-value", 255, "characters", byNova, novaTypes)
	metadataCount = limits.Warning("metadata-items", 128, "entries", "Nova refuses the server, unless the project's quota metadata_items is higher.", "Nova, the quota option metadata_items")
)
