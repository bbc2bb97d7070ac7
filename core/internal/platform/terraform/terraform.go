// Package terraform checks the GKE clusters and the variables of a Terraform module.
package terraform

import (
	"fmt"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
	"throughline/core/internal/source"
	"throughline/core/internal/tree"
)

const suffix = ".tf"

// Platform is Terraform and OpenTofu, with the Google provider.
var Platform = check.Platform{Limits: Limits, Name: "terraform", Recognise: recognise, FolderSuffix: suffix, Check: checkFiles}

var blockHeader = pattern.Lazy(`^((resource|data)( +"?[\w-]+"?){2}|(variable|provider|module|output) +"?[\w-]+"?|terraform|locals) *\{`)

// recognise takes an indented block only at the start, because YAML may hold Terraform as text.
func recognise(file *source.File) bool {
	if strings.HasSuffix(file.Path, suffix) {
		return true
	}
	atStart := true
	for line := range strings.Lines(file.Text) {
		if atStart {
			line = strings.TrimSpace(line)
			atStart = line == "" || line[0] == '#' || line[0] == '/'
		}
		if strings.Contains(line, "{") && blockHeader().MatchString(line) {
			return true
		}
	}
	return false
}

// checker holds what the checks of one module share.
type checker struct {
	check.Result
	*module
	// A block with for_each is checked once for each element, and reports each fault once.
	reported map[reportKey]bool
	measured map[reportKey]int
}

type reportKey struct {
	what string
	at   *tree.Entry
}

func checkFiles(input check.Input) check.Result {
	c := &checker{reported: map[reportKey]bool{}, measured: map[reportKey]int{}}
	c.module = load(input)
	clusters, pools := c.instances(clusterType), c.instances(poolType)
	attached := attach(clusters, pools)
	removers := c.removers(clusters)
	for _, cluster := range clusters {
		if !c.spend(len(attached[cluster.setting])) {
			break
		}
		c.checkPools(cluster, attached[cluster.setting], removers[cluster.setting])
		c.checkClusterConflicts(cluster)
		c.checkClusterNames(cluster)
		pools = append(pools, cluster.blocks(inlinePool)...)
	}
	for _, pool := range pools {
		if !c.budget.Step() {
			break
		}
		c.checkPoolConflicts(pool)
		c.checkPoolNames(pool)
	}
	c.checkUnused()
	c.Errors = c.faults
	if c.budget.Exhausted() {
		file := input.Files[0]
		c.Errors = append(c.Errors, file.Errorf(file.LineContent(1), "input/too-large",
			"This module's values grow past what Throughline evaluates, so it is not fully checked. Look for locals that repeat each other many times."))
	}
	c.keepFullest()
	return c.Result
}

func (c *checker) add(finding check.Finding) {
	if key := (reportKey{finding.Code, finding.Entry}); !c.reported[key] {
		c.reported[key], c.Findings = true, append(c.Findings, finding)
	}
}

func warning(code string, at *setting, format string, args ...any) check.Finding {
	return check.Finding{Code: code, Severity: report.Warning, Message: fmt.Sprintf(format, args...), Spot: at.Spot}
}

// given is the sentence that ends a message which holds only while variables keep their defaults.
func given(values ...value) string {
	for _, v := range values {
		if v.isAssumed() {
			return " That is with the variables at their defaults."
		}
	}
	return ""
}
