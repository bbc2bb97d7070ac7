package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

const machineConfigs = "rke-machine-config.cattle.io/v1"

var rancherKinds = []struct{ apiVersion, kind string }{
	{"provisioning.cattle.io/v1", "Cluster"},
	{"management.cattle.io/v3", "ManagedChart"},
	{"management.cattle.io/v3", "ClusterRoleTemplateBinding"},
	{machineConfigs, "Amazonec2Config"},
	{machineConfigs, "AzureConfig"},
	{machineConfigs, "DigitaloceanConfig"},
	{machineConfigs, "HarvesterConfig"},
	{machineConfigs, "HetznerConfig"},
	{machineConfigs, "LinodeConfig"},
	{machineConfigs, "VmwarevsphereConfig"},
}

// addRancher reads each kind from the file named [GROUP_]KIND_VERSION.json, in lower case.
func (c *catalog) addRancher(folder fs.FS) error {
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(file string, _ fs.DirEntry, err error) error {
		if parts := strings.Split(path.Base(file), "_"); len(parts) > 1 {
			files[strings.Join(parts[len(parts)-2:], "_")] = file
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, k := range rancherKinds {
		name := strings.ToLower(k.kind) + "_" + path.Base(k.apiVersion) + ".json"
		if files[name] == "" {
			return fmt.Errorf("no file name ends in %s", name)
		}
		text, err := fs.ReadFile(folder, files[name])
		if err != nil {
			return err
		}
		var root schema
		if err := json.Unmarshal(text, &root); err != nil {
			return fmt.Errorf("%s: %w", files[name], err)
		}
		for _, everywhere := range []string{"apiVersion", "kind", "metadata"} {
			delete(root.Properties, everywhere)
		}
		if k.apiVersion == machineConfigs {
			root.Properties["common"] = &schema{} // Rancher may add it to a driver's own fields
		}
		c.lines[k.kind] = c.fields(&root, k.kind)
		c.lines[k.apiVersion+"/"+k.kind] = "namespaced " + k.kind
	}
	return nil
}
