//go:build unix

package endtoend

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestARestoreAsRootLeavesTheServersUserIn(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can act for another user")
	}
	const service = 65534
	c, _ := onLoopback(t, "")
	c.run("members")
	c.run("backup", "copy.db")
	files, err := filepath.Glob(c.path("turnpost.db*"))
	must(t, err)
	for _, file := range files {
		must(t, os.Remove(file))
	}
	for _, path := range []string{c.dir, c.path("turnpost.yaml")} {
		must(t, os.Chown(path, service, service))
	}
	for _, dir := range []string{filepath.Dir(c.dir), filepath.Dir(binary)} {
		must(t, os.Chmod(dir, 0o755))
	}
	c.run("restore", "copy.db")
	c.run("restore", "copy.db")

	c.daemon, c.printed = c.command("serve"), &output{}
	c.daemon.Stderr, c.daemon.SysProcAttr = c.printed, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: service, Gid: service}}
	must(t, c.daemon.Start())
	c.await("msg=serving")
}
