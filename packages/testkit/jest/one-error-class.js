import { types } from 'node:util';

// Jest runs tests in a realm of their own, where an error from Node's core is no `instanceof Error`.
// This makes the product's checks behave there as they do in production.
Object.defineProperty(Error, Symbol.hasInstance, {
  value(candidate) {
    return (
      Function.prototype[Symbol.hasInstance].call(this, candidate) ||
      (this === Error && types.isNativeError(candidate))
    );
  },
});
