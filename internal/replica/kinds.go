package replica

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/benbjohnson/litestream"
	"github.com/benbjohnson/litestream/file"
	"github.com/benbjohnson/litestream/s3"
	"github.com/benbjohnson/litestream/sftp"
	"golang.org/x/crypto/ssh"
)

// folder is a replica on another disk, or on one that is shared.
type folder string

func (f folder) client(_ context.Context, below string) (litestream.ReplicaClient, error) {
	return file.NewReplicaClient(filepath.Join(string(f), below)), nil
}

// prepare makes a club's folder private. It makes nothing above the replica's own, since there a disk may be missing.
func (f folder) prepare(club string) error {
	for _, dir := range []string{string(f), filepath.Join(string(f), club)} {
		if err := os.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// bucket is a replica on S3, or on a store that speaks its language.
type bucket struct {
	location    *url.URL
	key, secret string
}

// newBucket insists on keys. Without them Amazon's library would go looking for some on the network.
func newBucket(location *url.URL) (bucket, error) {
	secret, _ := location.User.Password()
	b := bucket{location, cmp.Or(location.User.Username(), os.Getenv("AWS_ACCESS_KEY_ID")), cmp.Or(secret, os.Getenv("AWS_SECRET_ACCESS_KEY"))}
	if b.key == "" || b.secret == "" {
		return b, errors.New("S3 needs keys: write s3://KEY:SECRET@bucket/path, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	if os.Getenv("AWS_CA_BUNDLE") != "" {
		return b, errors.New("AWS_CA_BUNDLE is set, with which Litestream cannot reach S3; name those certificates in SSL_CERT_FILE instead")
	}
	return b, nil
}

func (b bucket) client(_ context.Context, below string) (litestream.ReplicaClient, error) {
	client, err := s3.NewReplicaClientFromURL("s3", b.location.Host, strings.TrimPrefix(path.Join(b.location.Path, below), "/"), b.location.Query(), nil)
	if keyed, ok := client.(*s3.ReplicaClient); ok {
		keyed.AccessKeyID, keyed.SecretAccessKey = b.key, b.secret
	}
	return client, err
}

// sftpServer is a replica on a machine that is reached by SSH.
type sftpServer struct {
	location *url.URL
	hostKey  string // once the server has shown the one that is expected
}

func newSFTP(location *url.URL) (*sftpServer, error) {
	if _, given := location.User.Password(); !given && !location.Query().Has("key") {
		return nil, errors.New("SFTP needs a log-in: write sftp://USER:PASSWORD@host/path, or add ?key=FILE for a private key")
	}
	return &sftpServer{location: location}, nil
}

func (s *sftpServer) client(ctx context.Context, below string) (_ litestream.ReplicaClient, err error) {
	client := sftp.NewReplicaClient()
	client.Host = net.JoinHostPort(s.location.Hostname(), cmp.Or(s.location.Port(), "22"))
	if s.hostKey == "" {
		// In a URL's options a plus sign reads as a space.
		if s.hostKey, err = hostKey(ctx, client.Host, strings.ReplaceAll(s.location.Query().Get("host-key"), " ", "+")); err != nil {
			return nil, err
		}
	}
	client.HostKey, client.KeyPath = s.hostKey, s.location.Query().Get("key")
	client.User = s.location.User.Username()
	client.Password, _ = s.location.User.Password()
	client.Path = strings.TrimPrefix(path.Join(s.location.Path, below), "/~/")
	return client, nil
}

// hostKey returns a server's public key if it has a fingerprint. Litestream would otherwise trust any.
func hostKey(ctx context.Context, address, fingerprint string) (string, error) {
	const patience = 15 * time.Second
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", address)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return "", err
	}
	var shown ssh.PublicKey
	_, _, _, err = ssh.NewClientConn(conn, address, &ssh.ClientConfig{HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
		shown = key
		return errors.New("only the key was wanted")
	}})
	if shown == nil {
		return "", err
	}
	switch actual := ssh.FingerprintSHA256(shown); fingerprint {
	case actual:
		return string(ssh.MarshalAuthorizedKey(shown)), nil
	case "":
		return "", fmt.Errorf("%s shows the key %s; if that is its own, add the option host-key=%[2]s to replica.url", address, actual)
	default:
		return "", fmt.Errorf("%s shows the key %s, which is not the host-key in replica.url", address, actual)
	}
}
