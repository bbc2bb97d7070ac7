package terraform

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"throughline/core/internal/pattern"
	"throughline/core/internal/report"
)

var deleteCommand = pattern.Lazy(`\bgcloud\b[^;&|\n]*\bnode-pools\s+delete\b[^;&|\n]*[\s"']default-pool([\s"';]|$)`)

// remover is a provisioner that deletes the default pool with gcloud.
type remover struct {
	resource, provisioner *setting
	command               string
}

// removers finds each cluster's: in the cluster itself, or in a resource that exists only to run commands.
func (m *module) removers(clusters []instance) map[*setting]*remover {
	found, byAddress, byName := map[*setting]*remover{}, map[string]*setting{}, map[string]*setting{}
	for _, cluster := range clusters {
		byAddress[cluster.address()] = cluster.setting
		if id, known := cluster.placed("name"); known {
			byName[id[2]] = cluster.setting
		}
	}
	for _, owner := range slices.Concat(m.instances("null_resource"), m.instances("terraform_data"), clusters) {
		for _, provisioner := range owner.blocks("provisioner") {
			command := provisioner.value("command")
			if when := provisioner.get("when"); when != nil && when.expr != nil && word(when.expr) == "destroy" || !m.budget.Spend(command.content) {
				continue
			}
			line := strings.TrimSpace(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(command.content.Sketch()))
			if !deleteCommand().MatchString(line) {
				continue
			}
			cluster := byAddress[owner.address()]
			take := func(candidate *setting) {
				if cluster == nil {
					cluster = candidate
				}
			}
			provisioner.references(func(address string, _ *setting) { take(byAddress[address]) })
			for _, argument := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" =\"'\n", r) }) {
				take(byName[argument])
			}
			owner.references(func(address string, _ *setting) { take(byAddress[address]) })
			found[cluster] = &remover{owner.setting, provisioner.setting, line}
			break
		}
	}
	return found
}

func (c *checker) reportRemover(cluster instance, r *remover) {
	at := r.resource
	if at == cluster.setting {
		at = r.provisioner
	}
	finding := warning("gke/default-pool", at, "This deletes the default pool with gcloud, which Terraform cannot plan, and which needs gcloud wherever it runs. Set %s = true on the cluster instead.", removeDefault)
	finding.Fixes = func() []report.Fix {
		// The command may do more than delete the pool.
		if strings.ContainsAny(r.command, ";&|\n") {
			return nil
		}
		edits, possible := []report.Edit{r.provisioner.remove()}, true
		if at == r.resource && len(at.bodies("provisioner")) == 1 {
			edits, possible = c.removeResource(at)
		}
		if !possible {
			return nil
		}
		return fix("Use remove_default_node_pool instead (on a live cluster that still has default-pool, this deletes it and its nodes)", append(edits, cluster.dropDefaultPool(nil)...))
	}
	c.add(finding)
}

// removeResource also takes it out of each depends_on. It is not possible while anything else refers to it.
func (m *module) removeResource(resource *setting) (edits []report.Edit, possible bool) {
	edits, possible = []report.Edit{resource.remove()}, true
	for _, block := range m.blocks {
		dependencies := block.get("depends_on")
		block.references(func(address string, in *setting) {
			possible = possible && (address != resource.address() || in == dependencies)
		})
		if dependencies == nil {
			continue
		}
		if _, isList := dependencies.expr.(*hclsyntax.TupleConsExpr); !isList {
			continue
		}
		for _, dependency := range dependencies.children {
			if strings.Trim(dependency.File.Slice(dependency.Range()), `"${}`) != resource.address() {
				continue
			}
			if len(dependencies.children) == 1 {
				dependency = dependencies
			}
			edits = append(edits, dependency.remove())
		}
	}
	return edits, possible
}
