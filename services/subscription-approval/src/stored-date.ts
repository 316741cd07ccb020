// Prisma carries a `date` column as midnight UTC, whatever the platform zone.

export const toStoredDate = (date: string): Date => new Date(`${date}T00:00:00Z`);

export const fromStoredDate = (stored: Date): string => stored.toISOString().slice(0, 10);
