// Command manual keeps the manual in docs/ current, and turns it into the site's pages. Run it in scripts/.
//
//	manual generate              rewrites the pages that come from the code
//	manual site DIR CSS SCRIPT   writes the pages to DIR/docs; CSS and SCRIPT are paths within DIR
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	if err := run(os.Args[1:], "../docs"); err != nil {
		fmt.Fprintln(os.Stderr, "manual:", err)
		os.Exit(1)
	}
}

func run(args []string, docs string) error {
	switch {
	case len(args) == 1 && args[0] == "generate":
		pages, err := generated()
		for name, text := range pages {
			err = errors.Join(err, os.WriteFile(filepath.Join(docs, name), []byte(text), 0o600))
		}
		return err
	case len(args) == 4 && args[0] == "site":
		pages, err := readPages(docs)
		if err != nil {
			return err
		}
		return writeSite(pages, docs, filepath.Join(args[1], "docs"), assets{Style: "../" + args[2], Script: "../" + args[3]})
	}
	return errors.New("usage: manual generate, or manual site DIR CSS SCRIPT")
}
