export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes rounds of times by name, and gives each name's median. */
export async function mediansOf(rounds, measure) {
  const samples = [];
  while (samples.length < rounds) samples.push(await measure(samples.length));
  const rounded = (name) => Number(median(samples.map((sample) => sample[name])).toPrecision(3));
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, rounded(name)]));
}
