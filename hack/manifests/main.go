// Manifests derives the one-file install and the Helm chart's templates from
// config/default, so that the three cannot drift apart.
package main

//go:generate go run . ../../config

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

const header = "# Generated from config/default by \"make generate\".\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manifests CONFIG_DIR")
	}
	files, err := derive(os.Args[1])
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o666))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// derive returns the generated files by their paths in configDir.
func derive(configDir string) (map[string]string, error) {
	objects, err := build(filepath.Join(configDir, "default"))
	if err != nil {
		return nil, err
	}
	install, err := objects.AsYaml()
	if err != nil {
		return nil, err
	}
	files, err := chartTemplates(objects)
	if err != nil {
		return nil, err
	}
	files["install.yaml"] = header + string(install)
	return files, nil
}

func build(dir string) (resmap.ResMap, error) {
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionLegacy // The namespace and the CRDs come first.
	return krusty.MakeKustomizer(options).Run(filesys.MakeFsOnDisk(), dir)
}
