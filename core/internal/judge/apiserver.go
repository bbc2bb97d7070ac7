package judge

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const kubeconfigFormat = `apiVersion: v1
kind: Config
current-context: judge
contexts: [{name: judge, context: {cluster: judge, user: judge}}]
clusters: [{name: judge, cluster: {server: "https://127.0.0.1:%s", certificate-authority: apiserver.crt}}]
users: [{name: judge, user: {token: %q}}]
`

// APIServer is a real kube-apiserver on loopback, with no controllers and no nodes.
type APIServer struct {
	// Kubeconfig is the path of a file that reaches it.
	Kubeconfig   string
	kubectl, dir string
}

// StartAPIServer runs etcd and kube-apiserver until the test ends. flags go to kube-apiserver.
// Objects may name namespaces, service accounts and priority classes that do not exist.
func StartAPIServer(tb testing.TB, flags ...string) *APIServer {
	tb.Helper()
	etcd, apiserver := Tool(tb, "etcd"), Tool(tb, "kube-apiserver")
	s := &APIServer{kubectl: Tool(tb, "kubectl"), dir: tb.TempDir()}
	ports, token := freePorts(tb, 3), rand.Text()
	etcdURL := "http://127.0.0.1:" + ports[0]
	s.Kubeconfig = s.write(tb, "kubeconfig", fmt.Appendf(nil, kubeconfigFormat, ports[2], token))
	key := s.write(tb, "signing.key", signingKey(tb))

	s.start(tb, etcd, "--data-dir=etcd", "--unsafe-no-fsync", "--listen-client-urls="+etcdURL,
		"--advertise-client-urls="+etcdURL, "--listen-peer-urls=http://127.0.0.1:"+ports[1])
	log := s.start(tb, apiserver, append([]string{
		"--etcd-servers=" + etcdURL, "--cert-dir=.", "--secure-port=" + ports[2],
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--token-auth-file=" + s.write(tb, "tokens.csv", []byte(token+",judge,1,system:masters\n")),
		"--service-account-key-file=" + key, "--service-account-signing-key-file=" + key,
		"--service-account-issuer=judge", "--service-cluster-ip-range=10.0.0.0/16", "--allow-privileged",
		"--disable-admission-plugins=NamespaceLifecycle,ServiceAccount,Priority",
	}, flags...)...)

	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(300 * time.Millisecond) {
		_, err := s.Kubectl("", "get", "--raw=/readyz")
		if err == nil {
			return s
		}
		if time.Now().After(deadline) {
			text, _ := os.ReadFile(log)
			tb.Fatalf("kube-apiserver did not become ready: %v\n%s", err, text)
		}
	}
}

// Kubectl returns what kubectl prints. When it fails, the error holds its complaints.
func (s *APIServer) Kubectl(stdin string, args ...string) (string, error) {
	command := exec.Command(s.kubectl, append([]string{"--kubeconfig", s.Kubeconfig, "--cache-dir", filepath.Join(s.dir, "cache")}, args...)...)
	var complaints bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(stdin), &complaints
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("kubectl: %w: %s", err, &complaints)
	}
	return string(out), err
}

// Define installs CustomResourceDefinitions, and waits until they are served.
func (s *APIServer) Define(tb testing.TB, crds string) {
	tb.Helper()
	for _, verb := range [][]string{{"create"}, {"wait", "--for=condition=Established"}} {
		if _, err := s.Kubectl(crds, append(verb, "-f", "-")...); err != nil {
			tb.Fatal(err)
		}
	}
}

// start returns the path of the program's log.
func (s *APIServer) start(tb testing.TB, program string, args ...string) string {
	tb.Helper()
	log, err := os.Create(filepath.Join(s.dir, filepath.Base(program)+".log"))
	if err != nil {
		tb.Fatal(err)
	}
	defer log.Close()
	command := exec.Command(program, args...)
	command.Dir, command.Stdout, command.Stderr = s.dir, log, log
	if err := command.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return log.Name()
}

func (s *APIServer) write(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func freePorts(tb testing.TB, count int) []string {
	tb.Helper()
	ports := make([]string, count)
	for i := range ports {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			tb.Fatal(err)
		}
		defer listener.Close() // held until all are chosen, so that they differ
		_, ports[i], _ = net.SplitHostPort(listener.Addr().String())
	}
	return ports
}

func signingKey(tb testing.TB) []byte {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		tb.Fatal(err)
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		tb.Fatal(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der})
}
