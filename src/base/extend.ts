/**
 * `{ ...base, ...more }`, for GABS's own objects on the path of every call. On Node 20 a literal that opens with a
 * spread and then gains keys gets a new hidden class each time, which slows it and all code that reads it.
 */
export const extend = <Base extends object, More extends object>(base: Base, more: More): Base & More =>
  Object.assign({}, base, more);
