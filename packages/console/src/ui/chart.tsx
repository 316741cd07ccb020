import { Skeleton } from '@mantine/core';
import { lazy, Suspense, type ReactNode } from 'react';
import type { ChartProps } from './chart-canvas.tsx';

// The chart library is the console's largest, so a page shows its figures before it arrives.
const ChartCanvas = lazy(() => import('./chart-canvas.tsx'));

export function Chart(props: ChartProps): ReactNode {
  return (
    <Suspense fallback={<Skeleton h={props.height} aria-busy />}>
      <ChartCanvas {...props} />
    </Suspense>
  );
}
