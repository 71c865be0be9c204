// The masks of regions, within one kernel. One that is made and used up there never reaches memory.
import type { Columns } from './columns.js';
import type { Fused } from './fusion.js';
import type { VectorValue } from './graph.js';
import type { Region } from './regions.js';
import type { Vectors } from './vectors.js';

interface Mask {
  /** If this kernel made it. */
  made?: VectorValue;
  /** The lanes that have left since, and those that have ended. */
  left: VectorValue;
  ended: VectorValue;
}

export class RegionMasks {
  private readonly masks = new Map<Region, Mask>();

  constructor(
    private readonly v: Vectors,
    private readonly fused: Fused,
    private readonly columns: Columns,
    private readonly spareLane: number,
  ) {}

  of(region: Region): VectorValue {
    const { v } = this;
    const { host } = this.fused;
    const { made, left, ended } = this.entry(region);
    const isWhole = made || region === host || host.isWithin(region.writtenOver);
    const mask = made ?? this.initial(region);
    return v.and(isWhole ? mask : v.and(this.of(region.outer!), mask), v.not(v.or(left, ended)));
  }

  /** Whether no character sits its code out. A list of lanes has only the region's own, until some leave. */
  isAlone(region: Region): boolean {
    const { left, ended } = this.entry(region);
    return this.beginsWhole(region) && left === this.v.none && ended === this.v.none;
  }

  make(region: Region, mask: VectorValue): void {
    this.masks.set(region, { made: mask, left: this.v.none, ended: this.v.none });
  }

  lose(region: Region, key: 'left' | 'ended', lanes: VectorValue): void {
    const mask = this.entry(region);
    mask[key] = this.v.or(mask[key], lanes);
  }

  /** Whether a later kernel reads its mask. A loop's own do, in the next round. */
  outlasts(region: Region): boolean {
    return region.lastKernel > this.fused.number || region.isRepeated || region.isListed;
  }

  /** What to store, apart from endings: few vectors have one, and only those are changed. */
  changed(): { region: Region; mask: VectorValue; isNew: boolean }[] {
    const { v } = this;
    return [...this.masks]
      .filter(([region, { made, left }]) => (made || left !== v.none) && this.outlasts(region))
      .map(([region, { made, left }]) => ({
        region,
        mask: v.and(made ?? this.initial(region), v.not(left)),
        isNew: made !== undefined,
      }));
  }

  private beginsWhole(region: Region): boolean {
    const { host, number } = this.fused;
    return region === host && region.isGathered && region.firstLoss >= number;
  }

  private initial(region: Region): VectorValue {
    const { v, columns } = this;
    if (this.beginsWhole(region)) return v.not(v.equal(columns.offsets, v.number(this.spareLane)));
    return columns.load(region.work.mask);
  }

  private entry(region: Region): Mask {
    if (!this.masks.has(region)) this.masks.set(region, { left: this.v.none, ended: this.v.none });
    return this.masks.get(region)!;
  }
}
