// Asks go/types where each call of one module leads. Usage: go run oracle.go ROOT
// A dependency that is not in the module's cache is left out, and so its types are unknown.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type answer struct {
	place
	Kind    string  `json:"kind"`
	Name    string  `json:"name"`
	Answer  string  `json:"answer"`
	Targets []place `json:"targets"`
}

var (
	root     = os.Args[1]
	files    = token.NewFileSet()
	outside  = importer.ForCompiler(files, "source", nil)
	module   string
	parsed   = map[string][]*ast.File{}
	imported = map[string]*types.Package{}
)

type moduleImporter struct{}

func (moduleImporter) Import(path string) (*types.Package, error) {
	if parsed[path] == nil {
		return outside.Import(path)
	}
	if imported[path] == nil {
		imported[path] = check(path, filter(parsed[path], func(file *ast.File) bool {
			return !strings.HasSuffix(at(file.Pos()).File, "_test.go")
		}), nil)
	}
	return imported[path], nil
}

func check(path string, sources []*ast.File, info *types.Info) *types.Package {
	config := types.Config{Importer: moduleImporter{}, FakeImportC: true, Error: func(error) {}}
	checked, _ := config.Check(path, files, sources, info)
	return checked
}

func filter(all []*ast.File, keep func(*ast.File) bool) (kept []*ast.File) {
	for _, file := range all {
		if keep(file) {
			kept = append(kept, file)
		}
	}
	return kept
}

func at(position token.Pos) place {
	found := files.PositionFor(position, false)
	return place{strings.TrimPrefix(found.Filename, root+"/"), found.Line}
}

func callee(expression ast.Expr) *ast.Ident {
	switch node := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return node
	case *ast.SelectorExpr:
		return node.Sel
	case *ast.IndexExpr:
		return callee(node.X)
	case *ast.IndexListExpr:
		return callee(node.X)
	}
	return nil
}

func judge(name *ast.Ident, object types.Object) answer {
	result := answer{at(name.Pos()), "call", name.Name, "unknown", []place{}}
	if object == nil {
		return result
	}
	target := at(object.Pos())
	if result.Answer = "outside"; target.File != "" && !filepath.IsAbs(target.File) {
		result.Answer, result.Targets = "local", []place{target}
		if _, isFunction := object.(*types.Func); isFunction {
			result.Answer = "repository"
		}
	}
	return result
}

func main() {
	manifest, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	module = regexp.MustCompile(`(?m)^module (\S+)`).FindStringSubmatch(string(manifest))[1]
	input, _ := io.ReadAll(os.Stdin)
	out := json.NewEncoder(os.Stdout)
	for _, path := range strings.Split(string(input), "\x00") {
		if !strings.HasSuffix(path, ".go") {
			continue
		}
		whole := filepath.Join(root, path)
		file, _ := parser.ParseFile(files, whole, nil, 0)
		key := filepath.Join(module, filepath.Dir(path))
		// A file for another platform is checked alone, so that only what it cannot resolve is unknown.
		if built, _ := build.Default.MatchFile(filepath.Split(whole)); !built {
			key = path
		} else if strings.HasSuffix(file.Name.Name, "_test") {
			key += "_test"
		}
		parsed[key] = append(parsed[key], file)
	}
	for path, sources := range parsed {
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		check(path, sources, info)
		for _, file := range sources {
			ast.Inspect(file, func(node ast.Node) bool {
				var called ast.Expr
				switch use := node.(type) {
				case *ast.CallExpr:
					called = use.Fun
				case *ast.CompositeLit:
					called = use.Type
				}
				if name := callee(called); name != nil {
					out.Encode(judge(name, info.Uses[name]))
				}
				return true
			})
		}
	}
}
