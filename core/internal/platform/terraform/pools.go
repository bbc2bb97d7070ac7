package terraform

import (
	"slices"
	"strings"

	"throughline/core/internal/check"
	"throughline/core/internal/report"
)

const (
	clusterType = "google_container_cluster"
	poolType    = "google_container_node_pool"

	removeDefault = "remove_default_node_pool"
	initialCount  = "initial_node_count"
	nodeCount     = "node_count"
	inlinePool    = "node_pool"
	autopilot     = "enable_autopilot"
	defaultPool   = "default-pool"

	deletesPool = " (on a live cluster, this deletes default-pool and its nodes)"
)

// attach lists each cluster's separate pools. A pool names its cluster by a reference, or by the name in the cloud.
func attach(clusters, pools []instance) map[*setting][]instance {
	byAddress, byName := map[string]*setting{}, map[[3]string]*setting{}
	for _, cluster := range clusters {
		byAddress[cluster.address()] = cluster.setting
		if name, known := cluster.placed("name"); known {
			byName[name] = cluster.setting
		}
	}
	attached := map[*setting][]instance{}
	for _, pool := range pools {
		cluster := byAddress[pool.value("cluster").resource]
		if name, known := pool.placed("cluster"); known {
			cluster = byName[name]
		}
		attached[cluster] = append(attached[cluster], pool)
	}
	return attached
}

// placed is a cluster's name with its project and location, which together identify it.
func (i instance) placed(key string) (id [3]string, known bool) {
	for n, part := range [...]string{"project", "location", key} {
		v := i.value(part)
		if !i.module.budget.Spend(v.content) {
			return id, false
		}
		id[n], known = v.likely()
	}
	return id, known
}

func (i instance) mayHaveInlinePools() bool {
	return i.get(inlinePool) != nil || i.generates(inlinePool)
}

// checkPools gives a cluster at most one finding on how its pools are declared.
func (c *checker) checkPools(cluster instance, separate []instance, removal *remover) {
	if !cluster.value(autopilot).isOff() {
		return
	}
	inline, removes := cluster.blocks(inlinePool), cluster.value(removeDefault)
	switch {
	case len(inline) == 1 && isPlaceholder(inline[0]) && removes.isOff() && !cluster.generates(inlinePool):
		c.reportPlaceholder(cluster, inline[0])
	case len(inline) > 0 && cluster.ignores(inlinePool):
	case len(inline) > 0 && len(separate) > 0:
		finding := warning(conflict, cluster.get(inlinePool), "This cluster has both an inline pool and a separate one. Terraform sees the separate pool as a change to node_pool, and replaces the cluster. Make every pool a %s.", poolType)
		finding.Other = &check.Finding{Message: "the separate pool", Spot: separate[0].Spot}
		c.add(finding)
	case len(inline) > 0:
		c.add(warning("gke/inline-pool", cluster.get(inlinePool), "Adding or renaming an inline pool replaces the whole cluster. Make each pool a %s, and set %s = true.", poolType, removeDefault))
	case cluster.mayHaveInlinePools():
	case removal != nil:
		c.reportRemover(cluster, removal)
	case removes.isOff() && slices.ContainsFunc(separate, mayRunLinux) && !c.checkDefaultName(separate):
		c.reportDefaultPool(cluster, separate[0], removes)
	case removes.isTrue():
		c.checkDefaultName(separate)
	}
}

// mayRunLinux matters because GKE's own pods need Linux: beside Windows pools alone, the default pool must stay.
func mayRunLinux(pool instance) bool {
	image, _ := pool.valueOf(pool.get("node_config", "image_type")).likely()
	return !strings.HasPrefix(strings.ToUpper(image), "WINDOWS")
}

// checkDefaultName reports whether a separate pool has the name of the one that GKE creates.
func (c *checker) checkDefaultName(pools []instance) bool {
	for _, pool := range pools {
		if name := pool.value("name"); name.is(defaultPool) {
			c.add(warning(conflict, pool.get("name"), "GKE gives a new cluster its own pool named %s, and %s deletes the pool of that name. Choose another name.%s", defaultPool, removeDefault, given(name)))
			return true
		}
	}
	return false
}

// isPlaceholder reports whether an inline pool is there only so that GKE makes no nodes of its own.
func isPlaceholder(pool instance) bool {
	fixed, initial := pool.value(nodeCount), pool.value(initialCount)
	return fixed.isOff() && initial.isOff() && given(fixed, initial) == "" && pool.get("autoscaling") == nil && !pool.generates("autoscaling")
}

func (c *checker) reportDefaultPool(cluster, pool instance, removes value) {
	at := cluster.setting
	if written := cluster.get(removeDefault); written != nil {
		at = written
	}
	finding := warning("gke/default-pool", at, "This cluster keeps GKE's default pool beside %s, so it runs nodes that no pool resource describes. Set %s = true.%s", pool.address(), removeDefault, given(removes))
	finding.Other = &check.Finding{Message: "the separate pool", Spot: pool.Spot}
	finding.Fixes = func() []report.Fix {
		return fix("Remove the default pool"+deletesPool, cluster.dropDefaultPool(nil))
	}
	c.add(finding)
}

func (c *checker) reportPlaceholder(cluster, pool instance) {
	at := cluster.get(inlinePool)
	finding := warning("gke/inline-pool", at, "This empty inline pool stands in for the default pool. It stays in the cluster, and renaming it or adding another replaces the cluster. Use %s = true instead.", removeDefault)
	finding.Fixes = func() []report.Fix {
		title, extra := "Use remove_default_node_pool instead"+deletesPool, []string(nil)
		// A live cluster was created with no initial_node_count, and a change to that replaces it.
		switch {
		case cluster.value(initialCount).kind != null && !cluster.value(initialCount).isFalse(), cluster.ignores(initialCount):
		case cluster.get("lifecycle") != nil:
			title = "Use remove_default_node_pool instead (the new initial_node_count replaces a live cluster, with all its pools)"
		case pool.block == nil:
			extra = []string{"lifecycle {", `  ignore_changes = ["initial_node_count"]`, "}"}
		default:
			extra = []string{"lifecycle {", "  ignore_changes = [initial_node_count]", "}"}
		}
		return fix(title, append(cluster.dropDefaultPool(extra), at.remove()))
	}
	c.add(finding)
}

// dropDefaultPool sets what remove_default_node_pool needs.
func (i instance) dropDefaultPool(extra []string) []report.Edit {
	var wanted []assignment
	if !i.value(removeDefault).isTrue() {
		wanted = append(wanted, assignment{removeDefault, "true"})
	}
	if i.value(initialCount).isOff() {
		wanted = append(wanted, assignment{initialCount, "1"})
	}
	if i.value(autopilot).kind != null {
		wanted = append(wanted, assignment{autopilot, "null"})
	}
	return i.assign(wanted, extra)
}
