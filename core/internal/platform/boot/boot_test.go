package boot

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"regexp"
	"strings"
	"testing"
)

const script = "#!/bin/sh\n# cfn-signal comes last\nyum -y update && echo done >/var/log/first-boot\ncfn-signal \\\n  --resource Group\n"

func zipped(text string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return out.String()
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestFindsACallInEveryWrapping(t *testing.T) {
	wrapped := regexp.MustCompile(`.{1,40}`).ReplaceAllString(encoded(zipped(script)), "      $0\r\n")
	for name, data := range map[string]string{
		"plain":       script,
		"gzip":        zipped(script),
		"base64":      encoded(script),
		"write_files": "#cloud-config\nwrite_files:\n  - encoding: gz+b64\n    content: " + encoded(zipped(script)) + "\n    path: /a\n",
		"wrapped":     "write_files:\n  - content: !!binary |\n" + wrapped + "    path: /a\n",
		"nested":      zipped("echo '" + encoded(zipped(script)) + "' | base64 -d | gunzip | sh"),
	} {
		unpacked := Unpack(data)
		if lines := unpacked.Lines("cfn-signal"); len(lines) != 1 || !strings.HasSuffix(lines[0], "--resource Group") || !unpacked.Whole || unpacked.Fetches() {
			t.Errorf("%s: %q, whole %v", name, lines, unpacked.Whole)
		}
	}
}

func TestWhatCannotBeReadIsNotWhole(t *testing.T) {
	for name, data := range map[string]string{"cut": zipped(script)[:30], "huge": zipped(strings.Repeat("a ", maxUnpacked))} {
		if Unpack(data).Whole {
			t.Errorf("%s counts as read", name)
		}
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(encoded(zipped(script)))
	f.Fuzz(func(t *testing.T, data string) {
		if size := len(Unpack(data).Text); size > maxUnpacked+1 {
			t.Fatalf("unpacked to %d bytes", size)
		}
	})
}
