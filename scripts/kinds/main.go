// Command kinds writes the field names and types of Kubernetes' or Rancher's
// kinds, in the compact form that core/internal/platform/kubernetes embeds.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

func main() {
	kubeconfig := flag.String("kubeconfig", "", "read the built-in kinds from this kube-apiserver, through kubectl")
	kubectl := flag.String("kubectl", "kubectl", "the kubectl program")
	rancher := flag.String("rancher", "", "read Rancher's kinds from the JSON schemas under this folder")
	out := flag.String("out", "", "the file to write")
	flag.Parse()

	kinds := newCatalog()
	var err error
	switch {
	case *out == "" || (*kubeconfig == "") == (*rancher == ""):
		err = errors.New("give -out, and either -kubeconfig or -rancher")
	case *rancher != "":
		err = kinds.addRancher(os.DirFS(*rancher))
	default:
		err = kinds.addBuiltIn(server{*kubectl, *kubeconfig})
	}
	if err == nil {
		err = os.WriteFile(*out, []byte(kinds.text()), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "kinds:", err)
		os.Exit(1)
	}
}
