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

var (
	expressionLength = &check.Limit{
		ID: "arm/expression", Max: maxExpression, Refused: 81920, Unit: unitText, Severity: report.Warning,
		Consequence: "That is the documented limit; Azure is reported to refuse more than 81920. Split it into variables joined by concat.",
		Source:      bestPractices + "; https://github.com/Azure/bicep/issues/4559",
	}
	stringLength = limit("string", maxStringLength, unitText, "Azure refuses a longer string in an expression.", "https://github.com/Azure/bicep/issues/19750")

	templateSize      = limit("template", maxTemplateBytes, "bytes", refusesAll+" Move resources into linked templates.", bestPractices)
	parameterFileSize = limit("parameter-file", maxTemplateBytes, "bytes", "Azure refuses the file.", bestPractices)
	resourceSize      = limit("resource", 1<<20, "bytes", refusesAll, bestPractices)

	parameterCount = limit(parameters, 256, parameters, refusesAll+" Combine some into an object.", bestPractices)
	variableCount  = limit(variables, 512, variables, refusesAll+" Combine some into an object.", bestPractices)
	outputCount    = limit("outputs", 64, "outputs", refusesAll+" Combine some into an object.", bestPractices)
	resourceCount  = limit("resources", maxResources, "resources", refusesAll+" Every copy counts, but a scale set counts once.", bestPractices)

	customData        = limit("custom-data", 65535, "bytes", refusesOne+" Download large files at boot instead.", "https://learn.microsoft.com/en-us/javascript/api/@azure/arm-compute/osprofileprovisioningdata")
	encodedCustomData = limit("custom-data-base64", 87380, unitText, refusesOne, "https://github.com/Azure/aks-engine/issues/1663")

	machineName   = limit("vm-name", 64, unitText, refusesOne, nameRules)
	linuxName     = limit("computer-name", 64, unitText, refusesOne, nameRules)
	windowsName   = limit("windows-computer-name", 15, unitText, refusesOne, nameRules)
	linuxPrefix   = limit("computer-name-prefix", 58, unitText, "Azure adds six characters, and refuses the scale set.", "https://github.com/Azure/acs-engine/pull/852")
	windowsPrefix = limit("windows-computer-name-prefix", 9, unitText, "Azure adds six characters, and refuses the scale set.", "https://github.com/Azure/azure-xplat-cli/pull/2761")
)

func limit(name string, most int, unit, consequence, source string) *check.Limit {
	return &check.Limit{ID: "arm/" + name, Max: most, Unit: unit, Severity: report.Error, Consequence: consequence, Source: source}
}

// Limits lists the platform's limits.
func Limits() []*check.Limit {
	return []*check.Limit{
		expressionLength, stringLength, templateSize, parameterFileSize, resourceSize,
		parameterCount, variableCount, outputCount, resourceCount, customData, encodedCustomData,
		machineName, linuxName, windowsName, linuxPrefix, windowsPrefix,
	}
}
