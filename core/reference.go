package core

import (
	"slices"

	"throughline/core/internal/analysis"
	"throughline/core/internal/check"
	"throughline/core/internal/platform/kubernetes"
	"throughline/core/internal/report"
)

type (
	// Code is one kind of diagnostic, with its documentation.
	Code = report.Code
	// Limit is one of a platform's limits, with its source.
	Limit = check.Limit
)

// Codes lists every kind of diagnostic.
func Codes() []Code { return slices.Clone(report.Codes) }

// Limits lists the limits of every platform.
func Limits() []Limit {
	rows := kubernetes.Limits()
	for _, platform := range analysis.Platforms {
		rows = slices.Concat(rows, platform.Limits())
	}
	limits := make([]Limit, len(rows))
	for i, row := range rows {
		limits[i] = *row
	}
	return limits
}
