import { codesOf } from './errors.ts';

const maxTries = 3;

/** Runs a whole transaction again if PostgreSQL ended it to break a deadlock. Nothing of it was stored then. */
export async function retryDeadlock<Result>(transaction: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await transaction();
    } catch (error) {
      // The second code is Prisma's.
      if (tries === maxTries || !codesOf(error).some((code) => code === '40P01' || code === 'P2034'))
        throw error;
    }
  }
}
