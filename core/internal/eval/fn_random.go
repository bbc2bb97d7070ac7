package eval

import (
	cryptorand "crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"throughline/core/internal/parallel"
	"throughline/core/internal/value"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	symbols = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

	// What the slow functions count for, so that a render makes only so many of each.
	largeKeySteps = MaxSteps / 5
	derivedSteps  = MaxSteps / 12
	hashSteps     = MaxSteps / 40
	keySteps      = MaxSteps / 400
	signSteps     = MaxSteps / 250
	// usualKeyBytes is a little more than a 2,048-bit RSA key takes as PEM.
	usualKeyBytes = 1750
)

// randomFunctions give the same result at the same call for as long as the
// machine lives, so that the output holds still while the user types.
var randomFunctions = map[string]implementation{
	"now":          func(r *run, _ []value.Value) value.Value { return value.Of(r.now) },
	"randAlphaNum": randomText(letters + digits),
	"randAlpha":    randomText(letters),
	"randNumeric":  randomText(digits),
	"randAscii":    randomText(letters + digits + symbols),
	"randBytes": func(r *run, args []value.Value) value.Value {
		r.allow(number(args[0]))
		data := make([]byte, r.integer(args[0]))
		_, _ = r.stream().Read(data) // Never fails.
		return r.derive(base64.StdEncoding.EncodeToString(data), args...)
	},
	"randInt": func(r *run, args []value.Value) value.Value {
		low := r.integer(args[0])
		return r.derive(low+rand.New(r.stream()).IntN(r.integer(args[1])-low), args...)
	},
	"shuffle": func(r *run, args []value.Value) value.Value {
		r.step(len(args[0].Text()))
		runes := []rune(args[0].Text())
		rand.New(r.stream()).Shuffle(len(runes), func(i, j int) { runes[i], runes[j] = runes[j], runes[i] })
		return r.derive(string(runes), args...)
	},
	"uuidv4": func(r *run, _ []value.Value) value.Value {
		return value.Of(uuid.Must(uuid.NewRandomFromReader(r.stream())).String())
	},

	"bcrypt": salted("bcrypt", hashSteps), "htpasswd": salted("htpasswd", hashSteps), "encryptAES": salted("encryptAES", 1),
	"genCAWithKey":             signed("genCAWithKey"),
	"genSignedCertWithKey":     signed("genSignedCertWithKey"),
	"genSelfSignedCertWithKey": signed("genSelfSignedCertWithKey"),
	"genCA":                    certificate("genCAWithKey"),
	"genSignedCert":            certificate("genSignedCertWithKey"),
	"genSelfSignedCert":        certificate("genSelfSignedCertWithKey"),
	"genPrivateKey": func(r *run, args []value.Value) value.Value {
		if kind := args[0].Text(); kind == "ecdsa" || kind == "ed25519" {
			r.step(signSteps)
		} else {
			r.step(largeKeySteps)
		}
		key := r.privateKey(args[0].Text(), func() string { return r.callLibrary("genPrivateKey", args...).Text() })
		return r.derive(key, args...)
	},
}

// draw names one call by what stays the same through edits: the file being
// rendered, the action's text, and how many such calls came before.
type draw struct {
	file, action, purpose string
	count                 int
}

func (r *run) nextDraw(purpose string) draw {
	next := draw{file: r.Name, action: r.at.File.Slice(ActionAt(r.at.File, r.at.Start)), purpose: purpose}
	if r.draws == nil {
		r.draws = map[draw]int{}
	}
	r.draws[next]++
	r.reads.trail.breaks++
	next.count = r.draws[next]
	return next
}

func (r *run) stream() *rand.ChaCha8 {
	r.step(32)
	return rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%x%#v", r.seed, r.nextDraw(""))))
}

func randomText(alphabet string) implementation {
	return func(r *run, args []value.Value) value.Value {
		r.allow(number(args[0]))
		text, random := make([]byte, max(r.integer(args[0]), 0)), rand.New(r.stream())
		r.step(len(text) / 8)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		return r.derive(string(text), args...)
	}
}

// salted is for a library function that takes its randomness from the system, so its result is kept.
func salted(name string, steps int) implementation {
	return func(r *run, args []value.Value) value.Value {
		var union value.Union
		r.readAll(args, &union)
		r.step(steps)
		result := remember(r.salted, fmt.Sprint(r.nextDraw(name)), args, func() any { return r.callGo(library()[name], args) })
		return value.Value{Data: result, Trace: union.Trace()}
	}
}

// signed is salted for a function whose work grows with the cube of its keys' size.
func signed(name string) implementation {
	return func(r *run, args []value.Value) value.Value {
		size := 1.0
		for _, arg := range args {
			r.walk(arg, nil)
			// An authority prints as its certificate and then its key.
			if _, key, found := strings.Cut(fmt.Sprint(arg.Native()), "PRIVATE KEY"); found {
				size = max(size, float64(len(key))/usualKeyBytes)
			}
		}
		return salted(name, int(min(signSteps*size*size*size, MaxSteps)))(r, args)
	}
}

// certificate keeps the key when the names change: a new one takes too long for a keystroke.
func certificate(withKey string) implementation {
	return func(r *run, args []value.Value) value.Value {
		r.step(keySteps)
		key := r.privateKey("certificate", r.certificateKey)
		return signed(withKey)(r, slices.Concat(args, []value.Value{value.Of(key)}))
	}
}

// certificateKey makes keys in pairs, one on a spare core: an authority is nearly always followed by its certificate.
func (m *Machine) certificateKey() string {
	if key := m.spareKey; key != nil {
		m.spareKey = nil
		return key()
	}
	m.spareKey = sync.OnceValue(newRSAKey)
	parallel.Ahead(m.spareKey)
	return newRSAKey()
}

func newRSAKey() string {
	generated, err := rsa.GenerateKey(cryptorand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(generated)}))
}

func (r *run) privateKey(purpose string, generate func() string) string {
	at := r.nextDraw(purpose)
	if _, made := r.keys[at]; !made && r.Trial {
		// An RSA key takes longer than dozens of renders, and any key answers a trial.
		r.stoodIn, r.unrepeatable = true, true
		at.purpose, generate = "trial "+purpose, func() string { return r.callLibrary("genPrivateKey", value.Of("ed25519")).Text() }
	}
	if _, made := r.keys[at]; !made {
		r.keys[at] = generate()
	}
	return r.keys[at]
}
