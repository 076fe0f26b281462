// Its packages are shared with other tests, and its cache must not be.
export default { cacheDir: '.cache/node_modules' };
