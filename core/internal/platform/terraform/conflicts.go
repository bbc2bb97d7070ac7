package terraform

import (
	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

const conflict = "gke/conflict"

// exclusion says that no setting of one group may stand in a block with any of the other.
type exclusion struct {
	these, those []string
	// counts says which values take part.
	counts func(value) bool
	advice string
}

func anyValue(v value) bool { return v.kind != null && v.kind != unknown }

// The provider takes 0 and "" for unset in the arguments that it checks only at apply.
func notEmpty(v value) bool { return anyValue(v) && !v.is("0") && !v.is("") }

const refused = "The provider refuses them together"

var (
	clusterExclusions = []exclusion{
		{
			[]string{removeDefault, inlinePool, "enable_shielded_nodes", "default_max_pods_per_node", "enable_intranode_visibility", "network_policy"},
			[]string{autopilot}, anyValue, refused + ", even where one is false. Remove one, or set it to null.",
		},
		{[]string{"cluster_ipv4_cidr"}, []string{"ip_allocation_policy"}, anyValue, refused + ". Set cluster_ipv4_cidr_block in ip_allocation_policy instead."},
	}
	rangeExclusion = exclusion{
		[]string{"cluster_ipv4_cidr_block", "services_ipv4_cidr_block"}, []string{"cluster_secondary_range_name", "services_secondary_range_name"},
		anyValue, refused + ". Give both ranges by address, or both by name.",
	}
	poolExclusions = []exclusion{
		{[]string{"name_prefix"}, []string{"name"}, notEmpty, "The plan passes, and the apply fails. Keep one."},
		{[]string{initialCount}, []string{nodeCount}, notEmpty, "The plan passes, and the apply fails. Keep node_count for a fixed size."},
		{[]string{nodeCount}, []string{"autoscaling"}, anyValue, "Each apply undoes what the autoscaler did. Remove node_count."},
	}
	boundsExclusion = exclusion{
		[]string{"total_min_node_count", "total_max_node_count"}, []string{"min_node_count", "max_node_count"},
		notEmpty, "Limit the pool for each zone or in total, not both.",
	}
	spotExclusion = exclusion{[]string{"preemptible"}, []string{"spot"}, value.isTrue, "A node is one or the other. Keep spot, which replaces preemptible."}
)

func (c *checker) exclude(in instance, rules ...exclusion) {
	for _, rule := range rules {
		for _, this := range rule.these {
			for _, that := range rule.those {
				if in.get(this) == nil || in.get(that) == nil || this == nodeCount && in.ignores(nodeCount) {
					continue
				}
				if a, b := in.value(this), in.value(that); rule.counts(a) && rule.counts(b) {
					finding := warning(conflict, in.get(this), "%s and %s exclude each other. %s%s", this, that, rule.advice, given(a, b))
					finding.Other = &check.Finding{Message: that + " is set here", Spot: in.get(that).Spot}
					finding.Fixes = deletion("Remove "+this, in.get(this))
					c.add(finding)
				}
			}
		}
	}
}

func (c *checker) checkClusterConflicts(cluster instance) {
	c.exclude(cluster, clusterExclusions...)
	for _, policy := range cluster.blocks("ip_allocation_policy") {
		c.exclude(policy, rangeExclusion)
	}
	c.checkSpot(cluster)
	removes, count := cluster.value(removeDefault), cluster.value(initialCount)
	if !removes.isTrue() || cluster.mayHaveInlinePools() || cluster.value(autopilot).kind != null {
		return
	}
	if count.isOff() && !cluster.ignores(initialCount) {
		finding := warning(conflict, cluster.get(removeDefault), "%s needs an %s of 1 or more: GKE creates the default pool before it is removed.%s", removeDefault, initialCount, given(removes, count))
		finding.Fixes = func() []report.Fix {
			return fix("Set initial_node_count to 1 (this replaces a live cluster)", cluster.assign([]assignment{{initialCount, "1"}}, nil))
		}
		c.add(finding)
	}
	if size := cluster.get("node_config", "machine_type"); size != nil {
		finding := warning(conflict, size, "The cluster's node_config is for the default pool, which is removed. Set machine_type in each pool's own node_config.%s", given(removes))
		finding.Severity = report.Hint
		c.add(finding)
	}
}

func (c *checker) checkPoolConflicts(pool instance) {
	c.exclude(pool, poolExclusions...)
	c.checkSpot(pool)
	for _, scaling := range pool.blocks("autoscaling") {
		c.exclude(scaling, boundsExclusion)
		for _, prefix := range [...]string{"", "total_"} {
			minKey, maxKey := prefix+"min_node_count", prefix+"max_node_count"
			lower, upper := scaling.value(minKey), scaling.value(maxKey)
			least, knowsLeast := lower.integer()
			if most, knowsMost := upper.integer(); knowsLeast && knowsMost && least > most {
				c.add(warning(conflict, scaling.get(minKey), "%s is %d, which is above %s, %d. Lower the first or raise the second.%s", minKey, least, maxKey, most, given(lower, upper)))
			}
		}
	}
	if version, upgrades := pool.value("version"), pool.valueOf(pool.get("management", "auto_upgrade")); notEmpty(version) && upgrades.isTrue() && !pool.ignores("version") {
		c.add(warning(conflict, pool.get("version"), "version and auto_upgrade work against each other: GKE upgrades the nodes, and each apply asks for the old version. Keep one.%s", given(version, upgrades)))
	}
}

func (c *checker) checkSpot(owner instance) {
	for _, config := range owner.blocks("node_config") {
		c.exclude(config, spotExclusion)
	}
}
