// Seeded random numbers, so that the examples and Figure 1 are the same on every visit.

/**
 * Uniform on (0, 1), by Park and Miller's minimal standard generator.
 * @param {number} seed from 1 to 2^31 - 2
 */
export function uniforms(seed) {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48271) % modulus;
    return state / modulus;
  };
}

/**
 * A standard normal, by Box and Muller's transform.
 * @param {() => number} uniform
 */
export const normal = (uniform) =>
  Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/**
 * `size` of the values, in random order.
 * @param {number[]} values
 * @param {number} size
 * @param {() => number} uniform
 */
export function sample(values, size, uniform) {
  const pool = [...values];
  for (let taken = 0; taken < size; taken++) {
    const pick = taken + Math.floor(uniform() * (pool.length - taken));
    [pool[taken], pool[pick]] = [pool[pick], pool[taken]];
  }
  return pool.slice(0, size);
}
