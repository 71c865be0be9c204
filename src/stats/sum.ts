const SAFE = 2 ** 52;

/** A sum of whole numbers that never rounds, so that it does not depend on their order. */
export class Sum {
  private small = 0;
  private large = 0n;

  /** Adds `a * b * c`. */
  add(a: number, b = 1, c = 1): void {
    const product = a * b * c;
    if (Math.abs(product) < SAFE && Math.abs(this.small) < SAFE) {
      this.small += product;
    } else {
      this.large += BigInt(this.small) + BigInt(a) * BigInt(b) * BigInt(c);
      this.small = 0;
    }
  }

  /** Adds what another sum's `save` gave. */
  merge(saved: string): void {
    this.large += BigInt(saved);
  }

  total(): bigint {
    return this.large + BigInt(this.small);
  }

  save(): string {
    return String(this.total());
  }
}
