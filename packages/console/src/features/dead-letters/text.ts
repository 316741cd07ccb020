import { defineText } from '../../i18n/define-text.ts';

export const deadLetterText = defineText(
  {
    description: 'Messages that a service could not use. They wait here, so that they block nothing else.',
    services: {
      gateway: 'Gateway',
      'subscription-approval': 'Approval',
      'delivery-dispatcher': 'Dispatcher',
      'article-ingest': 'Article ingest',
      radar: 'Radar',
    },
    empty: 'No dead letters',
    emptyBody: 'This service has been able to use every message.',
    topic: 'Topic',
    reason: 'Reason',
    message: 'Message',
    messageHint: 'You can correct it before it is handed over again.',
    redrive: 'Inspect and retry',
    redriven: 'The service took the message.',
    discard: {
      label: 'Discard',
      title: 'Discard this message?',
      body: (topic: string) => `This ${topic} message will never be handled. This cannot be undone.`,
      done: 'Message discarded.',
    },
  },
  {
    description: '服务无法处理的消息会暂存在这里，不会阻塞其他消息。',
    services: {
      gateway: '网关',
      'subscription-approval': '订阅审批',
      'delivery-dispatcher': '推送投递',
      'article-ingest': '文章接入',
      radar: '雷达',
    },
    empty: '没有死信',
    emptyBody: '该服务的所有消息都已正常处理。',
    topic: '主题',
    reason: '原因',
    message: '消息内容',
    messageHint: '可以先修正内容，再重新投递。',
    redrive: '查看并重试',
    redriven: '服务已接收该消息。',
    discard: {
      label: '丢弃',
      title: '丢弃此消息？',
      body: (topic) => `这条 ${topic} 消息将不再处理，此操作不可撤销。`,
      done: '消息已丢弃。',
    },
  },
);
