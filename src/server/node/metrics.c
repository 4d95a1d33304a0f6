#include "server/node/metrics.h"

const int64_t answer_bucket_tops_us[ANSWER_BUCKETS - 1] = {500,   1000,  2500,   5000,   10000,
                                                           25000, 50000, 100000, 250000, 1000000};

void metrics_count_answer(shard_metrics *metrics, int64_t took_us) {
    size_t bucket = 0;
    while (bucket < PZ_COUNT(answer_bucket_tops_us) && took_us > answer_bucket_tops_us[bucket])
        bucket++;
    metric_add(&metrics->answers[bucket], 1);
    metric_add(&metrics->answer_us, took_us);
}
