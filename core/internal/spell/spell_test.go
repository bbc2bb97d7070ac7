package spell

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"replicaCount", "replicas", "image", "tag", "ip", "port", "ports", "nodeSelector", "tolerations", "env"}
	for typed, want := range map[string]string{
		"replicacount": "replicaCount", "replica_count": "replicaCount", "replica": "replicas", "imgae": "image", "tga": "tag", "prot": "port",
		"NODE-SELECTOR": "nodeSelector", "tolerable": "", "database": "", "x": "", "": "", "image": "", "db": "", "sorb": "",
	} {
		got := ""
		if nearest := Nearest(typed, known); len(nearest) > 0 {
			got = nearest[0]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
