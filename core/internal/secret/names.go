package secret

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"throughline/core/internal/pattern"
	"throughline/core/internal/tree"
)

var nameWord = pattern.Lazy(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)

var (
	// A name that ends in one of these holds a secret.
	secretEndings = []string{"password", "passwd", "passphrase", "secret", "token", "credential", "apikey", "accesskey", "secretkey", "privatekey", "authorization"}
	secretWords   = []string{"pass", "pwd", "pw", "pat", "psk", "salt", "cookie", "dsn"}
	// So does one that ends in "key" after one of these.
	keyKinds = []string{
		"api", "app", "application", "access", "account", "auth", "client", "encryption", "encrypt", "fernet", "hmac", "integration", "jwt", "licence", "license",
		"master", "private", "routing", "secret", "security", "service", "session", "shared", "signing", "storage", "tls", "unseal", "workspace",
	}
	// These say that the value only names a secret, or says how to handle it.
	referringWords = []string{"existing", "use", "create", "enable", "generate", "mount", "automount", "require", "allow"}
	secretKinds    = []string{"pull", "tls", "ca", "cert", "certs", "certificate", "certificates", "env", "vars", "config", "extra", "from", "credentials", "keystore", "truststore"}
	// A secret may be given in another form.
	formWords = []string{"base", "base64", "b64", "hash", "data", "value", "contents", "content", "id", "json", "string"}
)

// isSecretName reports whether a key, variable or flag of this name holds a secret.
func isSecretName(name string) bool {
	words := nameWord().FindAllString(name, -1)
	for i := range words {
		if words[i] = strings.ToLower(words[i]); slices.Contains(referringWords, words[i]) {
			return false
		}
	}
	last := len(words) - 1
	// secretId names a secret, and accessKeyId is half of one.
	if last > 0 && slices.Contains(formWords, words[last]) && (words[last] != "id" || words[last-1] == "key") {
		last--
	}
	if last < 0 {
		return false
	}
	word, before := strings.TrimRight(words[last], "0123456789"), words[max(last-1, 0)]
	if word != "pass" && word != "secrets" {
		word = strings.TrimSuffix(word, "s")
	}
	switch {
	case word == "secret" && slices.Contains(secretKinds, before), word == "pass" && before == "proxy":
		return false
	case word == "key":
		return words[last] != "keys" && slices.Contains(keyKinds, before) || before == "api"
	}
	return slices.Contains(secretWords, word) || slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// Marked returns the property names that a JSON schema marks as secret.
func Marked(schema string) []string {
	var root any
	if _, tooDeep := tree.TooDeepJSON(schema, tree.MaxDepth); tooDeep || json.Unmarshal([]byte(schema), &root) != nil {
		return nil
	}
	var names []string
	references := map[string][]string{}
	var search func(name string, data any)
	search = func(name string, data any) {
		switch data := data.(type) {
		case map[string]any:
			if data["x-secret"] == true || data["writeOnly"] == true || data["format"] == "password" {
				names = append(names, name)
			}
			if target, ok := data["$ref"].(string); ok {
				references[path.Base(target)] = append(references[path.Base(target)], name)
			}
			for key, child := range data {
				if slices.Contains([]string{"items", "allOf", "anyOf", "oneOf"}, key) {
					key = name
				}
				search(key, child)
			}
		case []any:
			for _, item := range data {
				search(name, item)
			}
		}
	}
	search("", root)
	for _, name := range slices.Clone(names) {
		names = append(names, references[name]...)
	}
	return names
}
