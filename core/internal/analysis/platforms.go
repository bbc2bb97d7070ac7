package analysis

import (
	"throughline/core/internal/check"
	"throughline/core/internal/platform/arm"
	"throughline/core/internal/platform/cloudformation"
	"throughline/core/internal/platform/heat"
	"throughline/core/internal/platform/terraform"
)

// Kubernetes is the platform of charts. It is built in here, because Helm's order and its per-document caching are its own.
const Kubernetes = "kubernetes"

// Platforms are the others, in the order that detection tries them.
var Platforms = []*check.Platform{&terraform.Platform, &arm.Platform, &cloudformation.Platform, &heat.Platform}

// PlatformNamed returns one of Platforms, or nil.
func PlatformNamed(name string) *check.Platform {
	for _, platform := range Platforms {
		if platform.Name == name {
			return platform
		}
	}
	return nil
}
