import type { Source, Span } from '../format/source.js';
import type { FaultSite } from './campaign.js';

/** Numbers the places where rules can fail: the same place has the same number in every model of a campaign. */
export class Sites {
  readonly list: FaultSite[] = [];
  private readonly numbers = new Map<Source, Map<string, number>>();

  numberOf(message: string, span: Span): number {
    const inSource = this.numbers.get(span.source) ?? new Map<string, number>();
    this.numbers.set(span.source, inSource);
    const key = `${span.start} ${span.end} ${message}`;
    const site = inSource.get(key) ?? this.list.push({ message, span }) - 1;
    inSource.set(key, site);
    return site;
  }
}
