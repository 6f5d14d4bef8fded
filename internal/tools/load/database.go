package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// database is one that lasts for a single run.
type database struct {
	address string
	name    string
	server  *pgx.Conn             // nil for SQLite
	used    map[int]time.Duration // by process, so that one that ends still counts
}

// newDatabase makes a database on the PostgreSQL server if one is named, and otherwise names a file in dir.
func newDatabase(ctx context.Context, server, dir string) (*database, error) {
	if server == "" {
		return &database{address: filepath.Join(dir, "load.db")}, nil
	}
	address, err := url.Parse(server)
	if err != nil || address.Hostname() != "localhost" && !net.ParseIP(address.Hostname()).IsLoopback() {
		return nil, errors.New("-postgres must be the postgres:// URL of a server on loopback")
	}
	db := &database{name: "hitormiss_load_" + strings.ToLower(rand.Text()), used: map[int]time.Duration{}}
	address.Path = "/" + db.name
	db.address = address.String()
	if db.server, err = pgx.Connect(ctx, server); err != nil {
		return nil, err
	}
	if _, err := db.server.Exec(ctx, "CREATE DATABASE "+db.name); err != nil {
		return nil, errors.Join(err, db.server.Close(ctx))
	}
	return db, nil
}

// drop has a context of its own, as it also follows a run that was interrupted.
func (db *database) drop() error {
	if db.server == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err := db.server.Exec(ctx, "DROP DATABASE "+db.name+" WITH (FORCE)")
	return errors.Join(err, db.server.Close(ctx))
}

// cpuTime adds up the processes that serve the database, and the server's own, such as its log writer.
func (db *database) cpuTime(ctx context.Context) (total time.Duration, err error) {
	if db.server == nil {
		return 0, nil
	}
	// A cancelled query would close the connection that drop needs.
	rows, _ := db.server.Query(context.WithoutCancel(ctx), // CollectRows returns the error
		`SELECT pid FROM pg_stat_activity WHERE datname IS NULL OR datname = $1 AND backend_type = 'client backend'`, db.name)
	pids, err := pgx.CollectRows(rows, pgx.RowTo[int])
	for _, pid := range pids {
		// A server in a container has numbers that mean other processes here.
		if procFile(pid, "comm") == "postgres\n" {
			db.used[pid] = max(db.used[pid], cpuTime(pid))
		}
	}
	for _, used := range db.used {
		total += used
	}
	return total, err
}

func (db *database) String() string {
	if db.server == nil {
		return "SQLite"
	}
	return "PostgreSQL"
}
