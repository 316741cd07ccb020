import { defineText } from '../../i18n/define-text.ts';

export const rankingText = defineText(
  {
    description: 'Projects by the stars that they gained in a finished day, week or month.',
    order: 'Order',
    orders: { trending: 'Most new stars', byRelativeGrowth: 'Fastest growth' },
    latest: 'Latest period',
    week: (year: number, week: number) => `Week ${week}, ${year}`,
    growth: 'Growth',
    empty: 'Nothing is ranked yet',
    emptyBody: 'A ranking needs projects with two periods of statistics, and a finished radar run.',
  },
  {
    description: '按已结束的日、周、月内新增的 Star 数为项目排名。',
    order: '排序方式',
    orders: { trending: '新增最多', byRelativeGrowth: '增速最快' },
    latest: '最新一期',
    week: (year, week) => `${year} 年第 ${week} 周`,
    growth: '增长率',
    empty: '暂无排名',
    emptyBody: '项目积累两个周期的数据，且雷达完成一次运行后，即可生成排名。',
  },
);
