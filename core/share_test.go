package core_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"throughline/core"
	"throughline/core/internal/judge"
)

func TestALinkOpensToTheSameWorkspace(t *testing.T) {
	paths := rapid.StringMatching(`[a-zé ]{1,6}(/[a-z#%]{1,4})?`)
	judge.Property(t, func(t *rapid.T) {
		want := core.Shared{
			Files:    rapid.MapOf(paths, rapid.String()).Draw(t, "files"),
			Binary:   rapid.MapOfN(paths, rapid.SliceOfN(rapid.Byte(), 1, 9), 1, 2).Draw(t, "binary"),
			Options:  core.Options{Path: paths.Draw(t, "path"), Set: []string{rapid.String().Draw(t, "set")}},
			Selected: &core.Position{File: "a", Line: rapid.Int().Draw(t, "line")},
		}
		link, err := want.Link()
		if err != nil || !regexp.MustCompile(`^#v1\.[\w-]+$`).MatchString(link) {
			t.Fatal(link, err)
		}
		if got, err := core.OpenLink("https://example.com/play/" + link + ")."); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
		// Its last characters may be padding bits alone.
		at := rapid.IntRange(4, len(link)-3).Draw(t, "at")
		if _, err := core.OpenLink(link[:at]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut at %d: %v", at, err)
		}
		if got, err := core.OpenLink(link[:at] + "A" + link[at+1:]); err == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("changed at %d, it opens to %+v", at, got)
		}
	})
}

// Each link in testdata/links must open, in every release, to the JSON beside it.
func TestStoredLinksStillOpen(t *testing.T) {
	links, _ := filepath.Glob("../testdata/links/*.link")
	if len(links) == 0 {
		t.Fatal("no links")
	}
	for _, path := range links {
		link, _ := os.ReadFile(path)
		stored, _ := os.ReadFile(strings.TrimSuffix(path, ".link") + ".json")
		shared, err := core.OpenLink(string(link))
		opened, _ := json.Marshal(shared)
		var got, want any
		if err != nil || json.Unmarshal(opened, &got) != nil || json.Unmarshal(stored, &want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s opens to %s, %v", path, opened, err)
		}
	}
}

func pack(text string) string {
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write([]byte(text))
	_ = packer.Close()
	return "#v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestBadLinksAreRefused(t *testing.T) {
	for link, want := range map[string]string{
		"#section": "not a Throughline link", "#v2.AAAA": "newer", "#v1.!!!x": "damaged", pack("[]"): "damaged",
		pack(strings.Repeat(" ", core.MaxLinkBytes+1)):                                   "at most 16 MiB",
		pack(`{"options":{"path":"` + strings.Repeat("a/", 101) + `a"}}`):                "cannot hold the path",
		pack(`{"options":{"path":"a","set":[` + strings.Repeat(`"",`, 10_000) + `""]}}`): "10000 files and options",
		pack(`{"files":{"../a":""},"options":{"path":"a"}}`):                             "cannot hold the path",
		pack(`{"options":{"path":"a"},"chart":{"url":"javascript:alert(1)"}}`):           "must start with https",
		pack(`{"files":{"a":"changed"},"options":{"path":"a"},"sum":"00000000"}`):        "damaged",
	} {
		if _, err := core.OpenLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: %v, want %s", link, err, want)
		}
	}
}

func FuzzOpenLink(f *testing.F) {
	f.Add(`{"files":{"a":"password: b # c\n"},"binary":{"b.tgz":"AA=="},"options":{"path":"a","set":["token=1"]}}`, "")
	f.Fuzz(func(t *testing.T, text, tail string) {
		shared, err := core.OpenLink(pack(text) + tail)
		if err != nil {
			return
		}
		clean, _ := shared.WithoutSecrets()
		for path, text := range shared.Files {
			if _, replaced := shared.Binary[path]; !replaced && len(clean.Files[path]) != len(text) {
				t.Fatalf("%q became %q", text, clean.Files[path])
			}
		}
	})
}

// Everything with LEAK or 98765 in it is a secret, and nothing else is.
var secretFiles = map[string]string{
	"values.yaml": `auth:
  password: LEAKone
  adminPassword: "LEAK two, \"quoted\""   # was: password=LEAKold
  pin_token: 9876543
  existingSecret: db-credentials
  existingSecretPasswordKey: password
  usePassword: true
  tlsSecret: shop-tls
  secretName: shop
  secretKey: key-in-that-secret
# apiKey: LEAKcomment
# env:
#   - name: DB_PASSWORD
#     value: LEAKcommentedEnv
# The password: whatever you like
s3: {accessKey: LEAKthree, secretKey: 'LEAKfour', bucket: logs}
env:
  - name: GITHUB_TOKEN
    value: LEAKenv1234
  - {name: MODE, value: fast}
note: the token is LEAKenv1234
url: postgres://app:LEAKurl@db:5432/app
aws: AKIALEAKLEAKLEAK0000
licence: LEAKmarked
key: |
  -----BEGIN RSA PRIVATE KEY-----
  LEAKLEAKLEAKLEAK
  -----END RSA PRIVATE KEY-----
script: |
  export REDIS_PASSWORD=LEAKshell
  export OTHER_PASSWORD=${FROM_ENV}
  mysql --password LEAKflag --user root
  echo '{"client_secret": "LEAKjson"}'
 broken: indent
erlangCookie: >
  LEAK folded
  LEAK more
`,
	"chart/values.schema.json": `{"properties": {"licence": {"$ref": "#/$defs/hidden"}}, "$defs": {"hidden": {"x-secret": true}}}`,
	"chart/templates/secret.yaml": `{{- if .Values.on }}
kind: Secret
metadata:
  name: {{ include "name" . }}
  labels: {{- include "labels" . | nindent 4 }}
stringData:
  user: LEAKdata
  password: {{ .Values.password | default (randAlphaNum 8) | quote }}
{{- end }}`,
	"shapes.txt": "a ghp_LEAKLEAKLEAKLEAK\r\nb hvs.LEAKLEAKLEAKLEAK\nc eyJLEAKLEAK.LEAKLEAK.LEAKLEAK\nd https://LEAKLEAKLEAKLEAKLEAK@host\ne ?sig=LEAKLEAKLEAKLEAK\n" +
		"f hooks.slack.com/services/LEAK/LEAK/LEAKLEAKLEAK\ng /api/webhooks/LEAK/LEAKLEAKLEAKLEAK\nh Bearer 1LEAKLEAKLEAK\nnotghp_keptkeptkeptkept hvsXkeptkeptkeptkept\nlibcurl, or curl -u me:LEAKcurl",
	"stack.yaml": "Parameters:\n  Db: {Type: String, NoEcho: true, Default: LEAKcfn}\nResources:\n  A: {MasterUserPassword: !Ref Db}\n",
	"arm.json":   `{"parameters": {"pw1": {"type": "secureString", "defaultValue": "LEAKarm"}, "adminPassword": {"value": "LEAKvalue"}}, "password": "[parameters('pw1')]"}`,
	"main.tf":    "variable \"db\" {\n  default = \"LEAKtf\"\n  sensitive = true\n}\nresource \"a\" \"b\" {\n  password = var.db\n  api_token = \"LEAKhcl\"\n}\n",
}

func TestSecretsGoAndNothingElse(t *testing.T) {
	shared := core.Shared{Files: secretFiles, Options: core.Options{Path: "chart", Set: []string{"a=b,auth.password=LEAKset"}}}
	clean, secrets := shared.WithoutSecrets()
	if link := fmt.Sprint(clean.Files, clean.Options); strings.Contains(link, "LEAK") || strings.Contains(link, "98765") {
		t.Errorf("secrets are left: %q", regexp.MustCompile(`.*(LEAK|98765).*`).FindAllString(link, -1))
	}
	for path, text := range secretFiles {
		after := strings.Split(clean.Files[path], "\n")
		for i, line := range strings.Split(text, "\n") {
			if isSecret := strings.Contains(line, "LEAK") || strings.Contains(line, "98765"); len(after[i]) != len(line) || !isSecret && after[i] != line {
				t.Errorf("%s: %q became %q", path, line, after[i])
			}
		}
	}
	copies := regexp.MustCompile(`(?s)GITHUB_TOKEN\n +value: (\w+).*the token is (\w+)`).FindStringSubmatch(clean.Files["values.yaml"])
	if copies == nil || copies[1] != copies[2] {
		t.Errorf("equal secrets became %q", copies)
	}
	if kept, _ := shared.WithoutSecrets(secrets[0].ID); strings.Count(fmt.Sprint(kept.Files), "LEAK") != 1 {
		t.Errorf("keeping %+v gave %v", secrets[0], kept.Files)
	}
}

func TestStandInsGiveTheSameDiagnostics(t *testing.T) {
	files := map[string]string{
		"app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
		"app/templates/a.yaml": `apiVersion: v1
kind: ConfigMap
metadata:
  name: app
  labels: {long: {{ .Values.longToken }}}
data:
  number: {{ .Values.pinPassword }}
  million: {{ .Values.bigPassword | quote }}
  decoded: {{ .Values.encodedPassword | b64dec | quote }}
  {{- if ne .Values.password .Values.confirmPassword }}{{ fail "they differ" }}{{ end }}`,
		"my.yaml": "longToken: " + strings.Repeat("ab3X", 20) + "\npinPassword: 1234\nbigPassword: 12345678\nencodedPassword: aHVudGVyMg==\npassword: swordfish\nconfirmPassword: swordfish\nunusedToken: x9y8z7w6\n",
	}
	options := core.Options{Path: "app", Values: []string{"my.yaml"}}
	summary := func(files map[string]string) (text string) {
		report, _ := core.Analyze(workspace(files), options)
		var parts []string
		for _, d := range report.Diagnostics {
			parts = append(parts, fmt.Sprint(d.Code, d.Pointer, d.At.Line))
		}
		for _, g := range report.Gauges[:2] {
			parts = append(parts, fmt.Sprint(g.ID, g.Used))
		}
		return strings.Join(parts, " ")
	}
	clean, secrets := core.Shared{Files: files, Options: options}.WithoutSecrets()
	if before, after := summary(files), summary(clean.Files); len(secrets) != 6 || before != after || strings.Count(before, "/") < 8 {
		t.Errorf("%d secrets\nbefore %s\nafter  %s\n%s", len(secrets), before, after, clean.Files["my.yaml"])
	}
}

func TestStandInsCompressAlike(t *testing.T) {
	for _, text := range []string{strings.Repeat("correct-horse-", 500), pack(fmt.Sprint(helmTraps))[4:]} {
		clean, _ := core.Shared{Files: map[string]string{"a": "token: " + text}}.WithoutSecrets()
		if before, after := len(pack("token: "+text)), len(pack(clean.Files["a"])); strings.Contains(clean.Files["a"], text[:12]) || max(before-after, after-before) > 20+before/20 {
			t.Errorf("%.20s packs to %d, and its stand-in to %d", text, before, after)
		}
	}
}

func TestGatherKeepsTheOutputAndHidesPaths(t *testing.T) {
	files := map[string]string{"home/ann/one/my.yaml": "name: web", "home/ann/two/my.yaml": "size: 2", "home/ann/other.yaml": "not: shared"}
	for path, text := range sharingChart {
		files["home/ann/"+path] = text
	}
	options := core.Options{Path: "home/ann/app", Values: []string{"home/ann/one/my.yaml", "home/ann/two/my.yaml"}}
	shared, err := core.Gather(workspace(files), options, true)
	if text := fmt.Sprint(shared); err != nil || strings.Contains(text, "home/ann") || strings.Contains(text, "not: shared") {
		t.Fatal(text, err)
	}
	before, _ := core.Analyze(workspace(files), options)
	after, _ := core.Analyze(workspace(shared.Files), shared.Options)
	if !after.Rendered || core.Manifests(after) != core.Manifests(before) {
		t.Error(core.Manifests(after), after.Diagnostics)
	}
}
