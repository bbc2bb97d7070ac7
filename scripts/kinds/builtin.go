package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"strings"
)

// server is a kube-apiserver that has no CustomResourceDefinitions.
type server struct{ kubectl, kubeconfig string }

func (s server) get(url string, into any) error {
	command := exec.Command(s.kubectl, "--kubeconfig", s.kubeconfig, "get", "--raw", url)
	command.Stderr = os.Stderr
	body, err := command.Output()
	if err != nil {
		return fmt.Errorf("reading %s: %w", url, err)
	}
	return json.Unmarshal(body, into)
}

// apiVersionDocument is the OpenAPI document of one API version.
type apiVersionDocument struct {
	Paths map[string]struct {
		Post *struct {
			Creates     struct{ Group, Version, Kind string } `json:"x-kubernetes-group-version-kind"`
			RequestBody struct {
				Content map[string]struct{ Schema *schema }
			}
		}
	}
	Components struct{ Schemas map[string]*schema }
}

func (c *catalog) addBuiltIn(from server) error {
	var version struct{ Major, Minor string }
	if err := from.get("/version", &version); err != nil {
		return err
	}
	c.lines["#version"] = version.Major + "." + version.Minor

	var index struct{ Paths map[string]any }
	if err := from.get("/openapi/v3", &index); err != nil {
		return err
	}
	for name := range index.Paths {
		if name != "api/v1" && (!strings.HasPrefix(name, "apis/") || strings.Count(name, "/") != 2) {
			continue
		}
		var document apiVersionDocument
		if err := from.get("/openapi/v3/"+name, &document); err != nil {
			return err
		}
		c.addCreatable(document)
	}
	return nil
}

func (c *catalog) addCreatable(document apiVersionDocument) {
	maps.Copy(c.components, document.Components.Schemas)
	for url, methods := range document.Paths {
		if methods.Post == nil || strings.Contains(url, "{name}") {
			continue
		}
		scope := "cluster"
		if strings.Contains(url, "{namespace}") {
			scope = "namespaced"
		}
		kind := methods.Post.Creates
		root := c.typeOf(methods.Post.RequestBody.Content["*/*"].Schema, kind.Kind)
		c.lines[path.Join(kind.Group, kind.Version, kind.Kind)] = scope + " " + root
	}
}
