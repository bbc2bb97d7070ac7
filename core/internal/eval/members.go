package eval

import (
	"reflect"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"

	"throughline/core/internal/value"
)

// memberOf finds a field or method of a Go value. Methods are listed, because
// finding them by name would stop the linker from dropping any.
func memberOf(data any, name string) any {
	switch v := data.(type) {
	case *value.List:
		return nil
	case Object:
		return v.Member(name)
	case semver.Version:
		return memberOf(&v, name)
	case *semver.Version:
		return map[string]any{
			"Major": v.Major, "Minor": v.Minor, "Patch": v.Patch, "Prerelease": v.Prerelease, "Metadata": v.Metadata,
			"Original": v.Original, "String": v.String, "Compare": v.Compare, "Equal": v.Equal,
			"LessThan": v.LessThan, "LessThanEqual": v.LessThanEqual, "GreaterThan": v.GreaterThan, "GreaterThanEqual": v.GreaterThanEqual,
			"IncMajor": v.IncMajor, "IncMinor": v.IncMinor, "IncPatch": v.IncPatch, "SetPrerelease": v.SetPrerelease, "SetMetadata": v.SetMetadata,
		}[name]
	case time.Time:
		return map[string]any{
			"Unix": v.Unix, "UnixMilli": v.UnixMilli, "UnixMicro": v.UnixMicro, "UnixNano": v.UnixNano, "UTC": v.UTC, "Local": v.Local,
			"Year": v.Year, "Month": v.Month, "Day": v.Day, "Weekday": v.Weekday, "YearDay": v.YearDay,
			"Hour": v.Hour, "Minute": v.Minute, "Second": v.Second, "Nanosecond": v.Nanosecond, "Format": v.Format, "String": v.String,
			"Add": v.Add, "AddDate": v.AddDate, "Sub": v.Sub, "Round": v.Round, "Truncate": v.Truncate,
			"After": v.After, "Before": v.Before, "Equal": v.Equal, "Compare": v.Compare, "IsZero": v.IsZero,
		}[name]
	case time.Duration:
		return map[string]any{
			"Hours": v.Hours, "Minutes": v.Minutes, "Seconds": v.Seconds, "Milliseconds": v.Milliseconds,
			"Microseconds": v.Microseconds, "Nanoseconds": v.Nanoseconds, "String": v.String, "Round": v.Round, "Truncate": v.Truncate,
		}[name]
	case interface{ String() string }:
		return map[string]any{"String": v.String}[name]
	}
	if object := reflect.ValueOf(data); object.Kind() == reflect.Struct {
		if field := object.FieldByName(name); field.IsValid() && field.CanInterface() {
			return field.Interface()
		}
	}
	return nil
}

// method makes a template function of a Go method.
func goMethod(name string, goFunc any) *function {
	has, isHas := goFunc.(func(string) bool)
	if !isHas || name != "Has" {
		return bridged(name, goFunc)
	}
	return &function{name: name, params: []param{{kind: reflect.String, goType: reflect.TypeFor[string]()}}, run: func(r *run, args []value.Value) value.Value {
		api := args[0].Text()
		if !has(api) {
			r.reads.missAPI(api)
		}
		return r.derive(has(api), args...)
	}}
}

// tableMethod returns a method of Helm's Values type, or nil.
func tableMethod(table value.Value, name string) any {
	switch name {
	case "AsMap":
		return native(name, func() {}, func(*run, []value.Value) value.Value {
			return value.Value{Data: table.Map(), Trace: table.Trace}
		})
	case "YAML":
		return native(name, func() {}, func(r *run, _ []value.Value) value.Value {
			return r.concat(toYAML(r, []value.Value{table}), value.Of("\n"))
		})
	case "Table", "PathValue":
		return native(name, func(string) {}, func(r *run, args []value.Value) value.Value {
			found, ok := table, true
			for key := range strings.SplitSeq(r.text(args[0]), ".") {
				found, ok = r.get(found, key)
			}
			if !ok || (found.Map() != nil) != (name == "Table") {
				r.fail(args, "%s finds nothing of its kind at %q.", name, args[0].Text())
			}
			if name == "Table" {
				found.Data = (*value.Table)(found.Map())
			}
			return found
		})
	}
	return nil
}
