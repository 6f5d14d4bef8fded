package engine_test

import (
	"flag"
	"testing"
)

// seedRapid makes property tests repeatable, unless rapid's flags say otherwise.
func seedRapid(t *testing.T) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
}
