export type Verdict = 'achieved' | 'partial' | 'unachieved';

export interface RequirementRuling {
  requirement: string;
  verdict: Verdict;
  grounds: string;
  omissions: string[];
}

export type Audit = { verdict: Verdict; rulings: RequirementRuling[] } | { verdict: 'not-audited'; reason: string };
