/** Letter case and full-width forms fold here, so that no result depends on the database's locale. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('ς', 'σ');
}

export function searchTextOf(title: string, description: string | null): string {
  return fold(description === null ? title : `${title}\n${description}`);
}

export function searchWordsOf(query: string): string[] {
  return [...new Set(fold(query).split(/\s+/))].filter((word) => word !== '');
}
