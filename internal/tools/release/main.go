// Command release builds the archives of a release, and their checksums, into dist/.
// Run it at the root of the repository:
//
//	go run ./internal/tools/release VERSION
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

type target struct{ os, arch string }

func targets() []target {
	return []target{
		{"linux", "amd64"}, {"linux", "arm64"},
		{"darwin", "amd64"}, {"darwin", "arm64"},
		{"windows", "amd64"}, {"windows", "arm64"},
	}
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/tools/release VERSION")
		os.Exit(2)
	}
	r := release{version: os.Args[1], source: ".", dist: "dist"}
	if err := r.build(targets()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

type release struct {
	version      string
	source, dist string // folders
}

// A version goes into file names and a linker flag.
var validVersion = regexp.MustCompile(`^v?\d[\w.+-]*$`)

func (r release) build(targets []target) error {
	if !validVersion.MatchString(r.version) {
		return fmt.Errorf("%q is not a version, such as 1.2.0", r.version)
	}
	manuals, err := readFiles(os.DirFS(r.source), "README.md", ".env.example", "docs")
	if err != nil {
		return fmt.Errorf("%w; run this at the root of the repository", err)
	}
	if err := os.MkdirAll(r.dist, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, t := range targets {
		program, err := r.compile(t)
		if err != nil {
			return fmt.Errorf("compiling for %s/%s: %w", t.os, t.arch, err)
		}
		folder, extension, pack := fmt.Sprintf("hitormiss_%s_%s_%s", r.version, t.os, t.arch), ".tar.gz", packTar
		if t.os == "windows" {
			extension, pack = ".zip", packZip
		}
		archive, err := pack(folder, append([]file{program}, manuals...))
		if err != nil {
			return err
		}
		if err := r.save(folder+extension, archive); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), folder+extension)
	}
	return r.save("SHA256SUMS", sums)
}

func (r release) compile(t target) (program file, err error) {
	scratch, err := os.MkdirTemp("", "release")
	if err != nil {
		return file{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	program = file{name: "bot", mode: 0o755}
	if t.os == "windows" {
		program.name += ".exe"
	}
	path := filepath.Join(scratch, program.name)
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+r.version, "-o", path, "./cmd/bot")
	cmd.Dir, cmd.Stderr = r.source, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	if err := cmd.Run(); err != nil {
		return file{}, err
	}
	program.data, err = os.ReadFile(path)
	return program, err
}

func (r release) save(name string, data []byte) error {
	path := filepath.Join(r.dist, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}
