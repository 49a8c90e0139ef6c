// OMPEval's evaluator in the tightest loop that it allows. It checks no card.
#include <cstddef>
#include <cstdint>

#include "omp/HandEvaluator.h"

extern "C" void rank_rows(const uint8_t *rows, size_t count, uint16_t *scores) {
    static const omp::HandEvaluator evaluator;
    for (size_t row = 0; row < count; row++, rows += 7) {
        omp::Hand hand = omp::Hand::empty();
        for (int card = 0; card < 7; card++) hand += omp::Hand(rows[card]);
        scores[row] = evaluator.evaluate(hand);
    }
}
