"""Owns the large generated tables; other modules reach them through a ``Ranking``."""

cdef extern from "large_tables.h":
    """
    #define TABLES_OF(name) ((const uint16_t *[]){ \\
        name##_FLUSHES, name##_UNIQUE, name##_PRODUCTS, \\
        name##_HASHED_5, name##_HASHED_6, name##_HASHED_7, \\
        name##_SORTED_5, name##_SORTED_6, name##_SORTED_7})
    """
    const uint16_t** HIGH_TABLES "TABLES_OF(HIGH)"
    const uint16_t* PRODUCT_DISPLACEMENTS
    const uint16_t* DISPLACEMENTS_5
    const uint16_t* DISPLACEMENTS_6
    const uint16_t* DISPLACEMENTS_7
    const uint64_t SLOT_MASK_5, SLOT_MASK_6, SLOT_MASK_7


cdef void assemble(Ranking* ranking, const uint16_t** tables) noexcept:
    ranking.flushes, ranking.unique, ranking.products = tables[0], tables[1], tables[2]
    ranking.product_displacements = PRODUCT_DISPLACEMENTS
    ranking.direct[5] = Lookup(DISPLACEMENTS_5, tables[3], tables[0], tables[6], SLOT_MASK_5)
    ranking.direct[6] = Lookup(DISPLACEMENTS_6, tables[4], tables[0], tables[7], SLOT_MASK_6)
    ranking.direct[7] = Lookup(DISPLACEMENTS_7, tables[5], tables[0], tables[8], SLOT_MASK_7)


assemble(&HIGH, HIGH_TABLES)
