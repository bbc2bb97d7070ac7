package arm

import (
	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

const (
	maxExpression    = 24576
	maxStringLength  = 131072
	maxTemplateBytes = 4 << 20
	maxResources     = 800

	bestPractices = "https://learn.microsoft.com/azure/azure-resource-manager/template-best-practices"
	nameRules     = "MicrosoftDocs/azure-docs, articles/azure-resource-manager/management/resource-name-rules.md"
	refusesAll    = "Azure refuses the template."
	refusesOne    = "Azure refuses the machine."
	unitText      = "characters"
)

var limits = check.Table{Prefix: "arm/"}

var (
	expressionLength = limits.Add(check.Limit{
		ID: "expression", Max: maxExpression, Refused: 81920, Unit: unitText, Severity: report.Warning,
		Consequence: "That is the documented limit; Azure is reported to refuse more than 81920. Split it into variables joined by concat.",
		Source:      bestPractices + "; https://github.com/Azure/bicep/issues/4559",
	})
	stringLength = limits.Error("string", maxStringLength, unitText, "Azure refuses a longer string in an expression.", "https://github.com/Azure/bicep/issues/19750")

	templateSize      = limits.Error("template", maxTemplateBytes, "bytes", refusesAll+" Move resources into linked templates.", bestPractices)
	parameterFileSize = limits.Error("parameter-file", maxTemplateBytes, "bytes", "Azure refuses the file.", bestPractices)
	resourceSize      = limits.Error("resource", 1<<20, "bytes", refusesAll, bestPractices)

	parameterCount = limits.Error(parameters, 256, parameters, refusesAll+" Combine some into an object.", bestPractices)
	variableCount  = limits.Error(variables, 512, variables, refusesAll+" Combine some into an object.", bestPractices)
	outputCount    = limits.Error("outputs", 64, "outputs", refusesAll+" Combine some into an object.", bestPractices)
	resourceCount  = limits.Error("resources", maxResources, "resources", refusesAll+" Every copy counts, but a scale set counts once.", bestPractices)

	customData        = limits.Error("custom-data", 65535, "bytes", refusesOne+" Download large files at boot instead.", "https://learn.microsoft.com/en-us/javascript/api/@azure/arm-compute/osprofileprovisioningdata")
	encodedCustomData = limits.Error("custom-data-base64", 87380, unitText, refusesOne, "https://github.com/Azure/aks-engine/issues/1663")

	machineName   = limits.Error("vm-name", 64, unitText, refusesOne, nameRules)
	linuxName     = limits.Error("computer-name", 64, unitText, refusesOne, nameRules)
	windowsName   = limits.Error("windows-computer-name", 15, unitText, refusesOne, nameRules)
	linuxPrefix   = limits.Error("computer-name-prefix", 58, unitText, "Azure adds six characters, and refuses the scale set.", "https://github.com/Azure/acs-engine/pull/852")
	windowsPrefix = limits.Error("windows-computer-name-prefix", 9, unitText, "Azure adds six characters, and refuses the scale set.", "https://github.com/Azure/azure-xplat-cli/pull/2761")
)
