// Package e2e tests the whole program, as a process, against the fakes and in a browser.
package e2e
