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

var limits = check.Table{Prefix: "cloudformation/"}

var (
	body = limits.Add(check.Limit{
		ID: "body", Max: 51_200, Unit: "bytes", Severity: report.Warning, Refused: 1 << 20,
		Consequence: "A larger template must go through S3, which takes 1 MB: pass --s3-bucket to aws cloudformation deploy.",
		Source:      "botocore 1.43, CreateStackInput.TemplateBody and TemplateURL",
	})
	resourceCount  = limits.Error("resources", 500, "resources", refused+" Move some into a nested stack.", linter)
	parameterCount = limits.Error("parameters", 200, "parameters", refused, linter)
	outputCount    = limits.Error("outputs", 200, "outputs", refused, linter)
	mappingCount   = limits.Error("mappings", 200, "mappings", refused, linter)
	attributeCount = limits.Error("mapping-attributes", 200, "attributes", refused, linter)
	logicalName    = limits.Error("name", 255, "characters", refused, quotas)
	parameterValue = limits.Error("parameter-value", stack.MaxParameter, "bytes", refused, quotas)
	description    = limits.Error("description", 1024, "bytes", refused, quotas)
	signalData     = limits.Error("signal-data", 4096, "bytes", "CloudFormation refuses the signal.", quotas)
	stackName      = limits.Error("stack-name", 128, "characters", "CloudFormation refuses the stack.", "botocore 1.43, CreateStackInput.StackName")
	roleName       = limits.Error("role-name", 64, "characters", "IAM refuses the role, and the stack rolls back.", "botocore 1.43, iam roleNameType")
	balancerName   = limits.Error("load-balancer-name", 32, "characters", "The load balancer is refused, and the stack rolls back.", "botocore 1.43, elb CreateAccessPointInput")
	userData       = limits.Error("user-data", 16_384, "bytes", "EC2 refuses it, and the stack rolls back. Have the machine download large files instead.", "botocore 1.43, ec2 RequestLaunchTemplateData.UserData")
	encodedData    = limits.Error("launch-configuration-user-data", 21_847, "characters", "Auto Scaling counts it after base64, and refuses it.", "botocore 1.43, autoscaling XmlStringUserData")
	waitTimeout    = limits.Error("wait-timeout", 43_200, "seconds", "CloudFormation waits for 12 hours at most.", "AWS CloudFormation User Guide, AWS::CloudFormation::WaitCondition")
	signalTimeout  = limits.Error("signal-timeout", 43_200, "seconds", "CloudFormation waits for PT12H at most.", "AWS CloudFormation User Guide, CreationPolicy attribute")
	pauseTime      = limits.Error("pause-time", 3600, "seconds", "A rolling update pauses for PT1H at most.", "AWS CloudFormation User Guide, UpdatePolicy attribute")
)
