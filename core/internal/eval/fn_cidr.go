package eval

import (
	"math/big"
	"net/netip"
	"strconv"

	"throughline/core/internal/value"
)

// prefixOf reads a range, or an address as a range of one. The result is not valid for anything else.
func prefixOf(v value.Value) netip.Prefix {
	if address, err := netip.ParseAddr(v.Text()); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	prefix, _ := netip.ParsePrefix(v.Text())
	return prefix.Masked()
}

func (r *run) whole(v value.Value) (int64, bool) {
	number, err := strconv.ParseInt(r.asTyped(v).Text(), 10, 64)
	return number, err == nil
}

// advanced is address plus count<<shift. It is not valid past either end of the address space.
func advanced(address netip.Addr, count int64, shift int) netip.Addr {
	sum := new(big.Int).SetBytes(address.AsSlice())
	sum.Add(sum, new(big.Int).Lsh(big.NewInt(count), uint(shift)))
	if sum.Sign() < 0 || sum.BitLen() > address.BitLen() {
		return netip.Addr{}
	}
	result, _ := netip.AddrFromSlice(sum.FillBytes(make([]byte, address.BitLen()/8)))
	return result
}

func cidrHost(r *run, args []value.Value) value.Value {
	prefix := prefixOf(args[0])
	count, ok := r.whole(args[1])
	if !ok || !prefix.IsValid() {
		return r.derive("", args...)
	}
	from := prefix.Addr()
	if count < 0 {
		from = advanced(from, 1, from.BitLen()-prefix.Bits())
	}
	if host := advanced(from, count, 0); prefix.Contains(host) {
		return r.derive(host.String(), args...)
	}
	return r.derive("", args...)
}

func cidrSubnet(r *run, args []value.Value) value.Value {
	prefix := prefixOf(args[0])
	more, hasMore := r.whole(args[1])
	index, hasIndex := r.whole(args[2])
	if free := int64(prefix.Addr().BitLen() - prefix.Bits()); prefix.IsValid() && hasMore && hasIndex && more >= 0 && more <= free {
		if start := advanced(prefix.Addr(), index, int(free-more)); prefix.Contains(start) {
			return r.derive(netip.PrefixFrom(start, prefix.Bits()+int(more)).String(), args...)
		}
	}
	return r.derive("", args...)
}

func cidrContains(r *run, args []value.Value) value.Value {
	outer, inner := prefixOf(args[0]), prefixOf(args[1])
	return r.derive(outer.Overlaps(inner) && outer.Bits() <= inner.Bits(), args...)
}

func cidrOverlaps(r *run, args []value.Value) value.Value {
	return r.derive(prefixOf(args[0]).Overlaps(prefixOf(args[1])), args...)
}

func ipAdd(r *run, args []value.Value) value.Value {
	address, err := netip.ParseAddr(args[0].Text())
	count, ok := r.whole(args[1])
	if sum := advanced(address, count, 0); err == nil && ok && sum.IsValid() {
		return r.derive(sum.String(), args...)
	}
	return r.derive("", args...)
}
