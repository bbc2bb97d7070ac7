package terraform

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"throughline/core/internal/check"
	"throughline/core/internal/pattern"
	"throughline/core/internal/platform/partial"
	"throughline/core/internal/report"
)

// form is what a kind of name must look like.
type form struct {
	limit   *check.Limit
	pattern func() *regexp.Regexp
	rule    string
}

const (
	nameRule      = "lower-case letters, digits and hyphens, with a letter first and no hyphen last"
	nodeLabelRule = "letters, digits, -, _ and dots, with a letter or digit at each end"
	nodeLabelWord = `[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?`
)

var (
	namePattern = pattern.Lazy(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)

	clusterNameForm    = form{clusterName, namePattern, nameRule}
	poolNameForm       = form{poolName, namePattern, nameRule}
	poolPrefixForm     = form{poolPrefix, pattern.Lazy(`^[a-z][-a-z0-9]*$`), "lower-case letters, digits and hyphens, with a letter first"}
	tagForm            = form{networkTag, namePattern, nameRule}
	labelKeyForm       = form{labelKey, pattern.Lazy(`^[\p{Ll}\p{Lo}][-_\p{Ll}\p{Lo}\p{N}]*$`), "lower-case letters, digits, - and _, with a letter first"}
	labelValueForm     = form{labelValue, pattern.Lazy(`^[-_\p{Ll}\p{Lo}\p{N}]*$`), "lower-case letters, digits, - and _"}
	nodeLabelKeyForm   = form{nodeLabelKey, pattern.Lazy(`^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?` + nodeLabelWord + `$`), nodeLabelRule + ", after an optional domain and slash"}
	nodeLabelValueForm = form{nodeLabelValue, pattern.Lazy(`^(` + nodeLabelWord + `)?$`), nodeLabelRule}
)

func (c *checker) checkClusterNames(cluster instance) {
	c.checkName(clusterNameForm, "the cluster's name", cluster.value("name"), cluster.get("name"))
	c.checkResourceLabels(cluster)
	c.checkNodeNames(cluster)
}

func (c *checker) checkPoolNames(pool instance) {
	// The provider makes up a name where it is empty.
	if name := pool.value("name"); !name.is("") {
		c.checkName(poolNameForm, "the pool's name", name, pool.get("name"))
	}
	if prefix := pool.value("name_prefix"); !prefix.is("") {
		c.checkName(poolPrefixForm, "the pool's name_prefix", prefix, pool.get("name_prefix"))
	}
	c.checkNodeNames(pool)
}

func (c *checker) checkNodeNames(owner instance) {
	for _, config := range owner.blocks("node_config") {
		c.checkResourceLabels(config)
		c.checkLabels(config.value("labels"), "node label", nodeLabelKeyForm, nodeLabelValueForm)
		for _, tag := range config.value("tags").elements() {
			c.checkName(tagForm, "a network tag", tag.value, tag.at)
		}
		for _, taint := range config.blocks("taint") {
			c.checkName(nodeLabelKeyForm, "a taint's key", taint.value("key"), taint.get("key"))
			c.checkName(nodeLabelValueForm, "a taint's value", taint.value("value"), taint.get("value"))
		}
	}
}

func (c *checker) checkResourceLabels(owner instance) {
	at := owner.get("resource_labels")
	if at == nil {
		return
	}
	count := c.checkLabels(owner.valueOf(at), "resource label", labelKeyForm, labelValueForm)
	count.Limit, count.Subject, count.Spot = labelCount, "resource_labels", at.Spot
	c.measure(count)
}

// checkLabels returns how many there are. The provider leaves out a label whose value is null.
func (c *checker) checkLabels(labels value, noun string, keys, values form) (count check.Measure) {
	for _, label := range labels.elements() {
		if !c.budget.Step() || label.at == nil || label.value.kind == null {
			continue
		}
		key := *label.at
		key.OnKey = true
		c.checkName(keys, "a "+noun+"'s key", label.key, &key)
		c.checkName(values, "a "+noun+"'s value", label.value, label.at)
		if count.Used++; label.key.isAssumed() {
			count.Uncertain++
		}
	}
	return count
}

func (c *checker) checkName(f form, subject string, name value, at *setting) {
	if !name.isScalar() || !c.budget.Spend(name.content) {
		return
	}
	content := name.asText()
	sketch := content.Sketch()
	size := content.Measure(f.limit, subject, at.Spot)
	counted := sketch
	if f.limit == nodeLabelKey {
		// Unknown text may hold the slash.
		counted = sketch[strings.LastIndexAny(strings.ReplaceAll(sketch, partial.Hole, "///"), "/")+1:]
	}
	size.Used = utf8.RuneCountInString(strings.ReplaceAll(counted, partial.Hole, ""))
	size.Uncertain = min(size.Uncertain, size.Used)
	c.measure(size)
	// Unknown text is taken to be a letter, which fits wherever anything does.
	if f.pattern().MatchString(strings.ReplaceAll(sketch, partial.Hole, "a")) {
		return
	}
	shown := fmt.Sprintf("%.70q", strings.ReplaceAll(sketch, partial.Hole, "…"))
	finding := warning("schema/invalid", at, "%s is not valid as %s. Use %s.%s", shown, subject, f.rule, given(name))
	if !name.isAssumed() {
		finding.Severity = report.Error
	}
	c.add(finding)
}
