export const ATTENTION_CHANNELS = ['attention/opened', 'attention/updated', 'attention/cleared'] as const;

export interface AttentionItem {
  attentionId: string;
  state: 'open' | 'cleared';
  severity: 'warning';
  blocking: boolean;
  stateInvalidated: boolean;
  summary: string;
  openedAtSequence: number;
  latestSequence: number;
  totalUrgentEntries: number;
}

/** The one thing the caller must look at before it goes on. Further trouble joins the open item. */
export class Attention {
  current: AttentionItem | null = null;
  #sequence = 0;

  constructor(
    private readonly announce: (channel: (typeof ATTENTION_CHANNELS)[number], item: AttentionItem) => void,
  ) {}

  raise(summary: string): void {
    const open = this.current;
    const sequence = ++this.#sequence;
    const openedAtSequence = open?.openedAtSequence ?? sequence;

    this.current = {
      attentionId: `attention-${openedAtSequence}`,
      state: 'open',
      severity: 'warning',
      blocking: true,
      stateInvalidated: true,
      summary,
      openedAtSequence,
      latestSequence: sequence,
      totalUrgentEntries: sequence - openedAtSequence + 1,
    };
    this.announce(open ? 'attention/updated' : 'attention/opened', this.current);
  }

  acknowledge(attentionId: string): boolean {
    const open = this.current;
    if (open?.attentionId !== attentionId) return false;

    this.current = null;
    this.announce('attention/cleared', { ...open, state: 'cleared' });
    return true;
  }
}
