import { importLimits, type ProjectType } from '@sluice/contracts/public';
import { parseRepoAddress } from '../catalogue/repo-address.ts';
import { faultAt, quote, type NamePlace } from './import-fault.ts';

export interface ImportedRepo {
  /** Counts from 1, as a PostgreSQL array does. */
  number: number;
  fullName: string;
  type?: { value: ProjectType; line: number };
  categoryCode?: { value: string; line: number };
}

export interface RepoCells {
  repo: string;
  type?: ProjectType | null;
  categoryCode?: string | null;
}

/** The repositories of an import, each once however it is spelled. */
export interface RepoTable {
  repos: ImportedRepo[];
  numberOf(cells: RepoCells, line: number): number;
}

export function createRepoTable(namePlace: NamePlace): RepoTable {
  const repos: ImportedRepo[] = [];
  const byNameKey = new Map<string, ImportedRepo>();

  function find(text: string, line: number): ImportedRepo {
    const fullName = parseRepoAddress(text);
    if (fullName === undefined) {
      throw faultAt(namePlace(line), 'repo', {
        en: `${quote(text)} is not owner/name`,
        zh: `${quote(text)} 不是 owner/name 形式`,
      });
    }
    const known = byNameKey.get(fullName.toLowerCase());
    if (known) return known;
    if (repos.length >= importLimits.repos) {
      throw faultAt(namePlace(line), 'repo', {
        en: `one import takes ${importLimits.repos} repositories at most`,
        zh: `每次最多导入 ${importLimits.repos} 个仓库`,
      });
    }
    const repo = { number: repos.length + 1, fullName };
    repos.push(repo);
    byNameKey.set(fullName.toLowerCase(), repo);
    return repo;
  }

  function agreed<Value extends string>(
    column: string,
    earlier: { value: Value; line: number } | undefined,
    value: Value,
    line: number,
  ): { value: Value; line: number } {
    if (!earlier || earlier.value === value) return earlier ?? { value, line };
    const other = namePlace(earlier.line);
    throw faultAt(namePlace(line), column, {
      en: `${quote(value)} differs from ${quote(earlier.value)} in ${other.en}, for the same repository`,
      zh: `${quote(value)} 与同一仓库在 ${other.zh} 的 ${quote(earlier.value)} 不一致`,
    });
  }

  return {
    repos,
    numberOf({ repo: text, type, categoryCode }, line) {
      const repo = byNameKey.get(text) ?? find(text, line);
      if (type) repo.type = agreed('type', repo.type, type, line);
      if (categoryCode) repo.categoryCode = agreed('categoryCode', repo.categoryCode, categoryCode, line);
      return repo.number;
    },
  };
}
