package cloudformation

import (
	"throughline/core/internal/check"
	"throughline/core/internal/platform/stack"
	"throughline/core/internal/report"
)

const (
	quotas  = "AWS CloudFormation User Guide, CloudFormation quotas"
	linter  = "cfn-lint 1.47.1, LIMITS"
	refused = "CloudFormation refuses the template."
)

var (
	body = &check.Limit{
		ID: "cloudformation/body", Max: 51_200, Unit: "bytes", Severity: report.Warning, Refused: 1 << 20,
		Consequence: "A larger template must go through S3, which takes 1 MB: pass --s3-bucket to aws cloudformation deploy.",
		Source:      "botocore 1.43, CreateStackInput.TemplateBody and TemplateURL",
	}
	resourceCount  = row("resources", 500, "resources", refused+" Move some into a nested stack.", linter)
	parameterCount = row("parameters", 200, "parameters", refused, linter)
	outputCount    = row("outputs", 200, "outputs", refused, linter)
	mappingCount   = row("mappings", 200, "mappings", refused, linter)
	attributeCount = row("mapping-attributes", 200, "attributes", refused, linter)
	logicalName    = row("name", 255, "characters", refused, quotas)
	parameterValue = row("parameter-value", stack.MaxParameter, "bytes", refused, quotas)
	description    = row("description", 1024, "bytes", refused, quotas)
	signalData     = row("signal-data", 4096, "bytes", "CloudFormation refuses the signal.", quotas)
	stackName      = row("stack-name", 128, "characters", "CloudFormation refuses the stack.", "botocore 1.43, CreateStackInput.StackName")
	roleName       = row("role-name", 64, "characters", "IAM refuses the role, and the stack rolls back.", "botocore 1.43, iam roleNameType")
	balancerName   = row("load-balancer-name", 32, "characters", "The load balancer is refused, and the stack rolls back.", "botocore 1.43, elb CreateAccessPointInput")
	userData       = row("user-data", 16_384, "bytes", "EC2 refuses it, and the stack rolls back. Have the machine download large files instead.", "botocore 1.43, ec2 RequestLaunchTemplateData.UserData")
	encodedData    = row("launch-configuration-user-data", 21_847, "characters", "Auto Scaling counts it after base64, and refuses it.", "botocore 1.43, autoscaling XmlStringUserData")
	waitTimeout    = row("wait-timeout", 43_200, "seconds", "CloudFormation waits for 12 hours at most.", "AWS CloudFormation User Guide, AWS::CloudFormation::WaitCondition")
	signalTimeout  = row("signal-timeout", 43_200, "seconds", "CloudFormation waits for PT12H at most.", "AWS CloudFormation User Guide, CreationPolicy attribute")
	pauseTime      = row("pause-time", 3600, "seconds", "A rolling update pauses for PT1H at most.", "AWS CloudFormation User Guide, UpdatePolicy attribute")
)

func row(name string, most int, unit, consequence, source string) *check.Limit {
	return &check.Limit{ID: "cloudformation/" + name, Max: most, Unit: unit, Severity: report.Error, Consequence: consequence, Source: source}
}

// Limits returns the limits of CloudFormation, and of the services that its templates most often run into.
func Limits() []*check.Limit {
	return []*check.Limit{
		body, resourceCount, parameterCount, outputCount, mappingCount, attributeCount, logicalName, parameterValue, description,
		signalData, stackName, roleName, balancerName, userData, encodedData, waitTimeout, signalTimeout, pauseTime,
	}
}
