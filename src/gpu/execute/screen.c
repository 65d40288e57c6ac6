/* Remembers who has read and written the memory that was touched lately, in a direct-mapped cache.
 * What falls out of it was touched by blocks that are too far apart to be resident together.
 *
 * An access by one lane, or to 32 values in lane order, costs little, and in global
 * memory nearly all are screened. Other accesses are screened only in a sample of the blocks, which
 * is paid for by the instructions that have run. Leaving an access out can hide a conflict, but
 * never invents one. */
#include "gpu/execute/screen.h"

#include "gpu/execute/lanes.h"

/* An H100 holds 8,448 warps, and a block has at most 1,824 lines of words in shared memory. */
enum { GLOBAL_LINES = 1 << 14, SHARED_LINES = 1 << 11, HASH_SLOTS = 256 };

/* The sample's account, in lanes screened. A lane costs about half of a warp's instruction. */
enum {
    FIRST_CREDIT = 1 << 18, /* So that a short run is screened whole. */
    INSTRUCTIONS_PER_LANE = 24,
    BURST = 1 << 14, /* Saved up before sampling starts again, so that it takes in neighbours. */
    OVERDRAFT = 1 << 16, /* To finish a block, and for the first and the last of a grid. */
    ACCESS_COST = 4,
    LINE_COST = 16,
};

/* A launch that repeats an earlier one has its whole lines screened in one stripe of so many. */
enum { STRIPES = 8, STRIPE_BYTES = 1024 };

/* A signature of a set of threads: the bits that are 1 in any of their numbers, and above them the
 * bits that are 0 in any. It tells exactly whether the set has a thread other than a given one,
 * and whether one is in another warp or block. */
typedef uint64_t AccessSignature;
enum { THREAD_BITS = 10 };
#define BOTH_HALVES(bits) ((AccessSignature)(uint32_t)(bits) << 32 | (uint32_t)(bits))
#define THREAD_PART BOTH_HALVES((1 << THREAD_BITS) - 1)

typedef struct Users {
    AccessSignature readers, writers; /* An atomic counts as a reader, since two do not conflict. */
} Users;

/* 32 elements in a row. An element is a word, but narrower accesses have lines of their own. */
typedef struct ScreenLine {
    uint64_t tag, owner;
    uint64_t interval; /* The block that came last, and how many barriers it had passed. */
    /* While warps take the line in lane order, one record serves. It leaves out the bits of a
     * thread's number that follow from the element's place. */
    Users whole;
    uint8_t lane_elements; /* How many each lane takes. */
    bool is_split;         /* From then on, each element has users of its own. */
    Users *elements;
    RowMask loaded, updated; /* By plain loads, and by atomics. */
} ScreenLine;

struct Screen {
    Suspicion suspicion;
    int64_t credit;
    int64_t paid_instructions[MAX_PEERS]; /* Of each GPU. */
    bool is_sampling;
    const Launch *repeat; /* The last launch that was like an earlier one. */
    const Launch *fenced; /* The last launch that ran a fence. */
    struct {
        const Launch *launch;
        Atomic kind;
        const Instruction *last_choice; /* In the code, of those that are no sums. NULL for none. */
    } atomics;
    const Launch *writers[HASH_SLOTS]; /* Of each region. */
    struct {
        const Launch *launch;
        unsigned shifts;  /* A bit for each size of element that it has lines of. */
    } widths[HASH_SLOTS]; /* Likewise, and of shared memory. */
    uint64_t known_launches[HASH_SLOTS];
    ARRAY(Op *) resting; /* Loads from regions that their launch had not written. */
    ScreenLine lines[GLOBAL_LINES + SHARED_LINES];
};

Screen *screen_new(void)
{
    Screen *screen = allocate(sizeof *screen);
    screen->credit = FIRST_CREDIT;
    return screen;
}

void screen_free(Screen *screen)
{
    if (!screen)
        return;
    for (int i = 0; i < COUNT_OF(screen->lines); i++)
        free(screen->lines[i].elements);
    array_free(&screen->resting);
    free(screen);
}

Suspicion *screen_suspicion(Screen *screen)
{
    return &screen->suspicion;
}

void screen_suspect(Screen *screen, SuspicionKind kind, const Launch *launch)
{
    if (kind > screen->suspicion.kind)
        screen->suspicion = (Suspicion){.kind = kind, .launch = launch};
}

void screen_order(const Warp *warp)
{
    const Launch *launch = warp->block->launch;
    if (warp->block->warp_count > 1 || dim3_volume(launch->grid) > 1)
        screen_suspect(launch->screen, SUSPECT_ORDER, launch);
}

static unsigned slot_of(uint64_t key, unsigned slots)
{
    return (unsigned)(key * HASH_MULTIPLIER >> 32) % slots;
}

/* Code or a shape that is new is where a race is likeliest to be found. */
static void grant_burst(Screen *screen)
{
    screen->credit = MAXIMUM(screen->credit, BURST);
}

/* Other arguments are left out, since a loop that passes its counter makes every launch differ. */
static bool is_new_launch(Screen *screen, const Launch *launch)
{
    uint64_t key = hash_bytes(launch->kernel->first_pc, &launch->grid, sizeof launch->grid);
    key = hash_bytes(key, &launch->block, sizeof launch->block);
    array_each (parameter, &launch->kernel->parameters)
        if (parameter->type->kind == DATA_POINTER)
            key = hash_bytes(key, launch->arguments + parameter->offset, sizeof(Address));
    uint64_t *known = &screen->known_launches[slot_of(key, HASH_SLOTS)];
    bool is_new = *known != key;
    *known = key;
    return is_new;
}

void screen_block(const Executor *executor, ThreadBlock *block)
{
    const Launch *launch = block->launch;
    Screen *screen = launch->screen;
    int64_t *paid = &screen->paid_instructions[executor->device];
    int64_t earned = (executor->instructions - *paid) / INSTRUCTIONS_PER_LANE;
    screen->credit += earned;
    *paid += earned * INSTRUCTIONS_PER_LANE;
    if (block->index == 0 && is_new_launch(screen, launch))
        grant_burst(screen);
    else if (block->index == 0)
        screen->repeat = launch;
    screen->is_sampling = screen->credit >= (screen->is_sampling ? 0 : BURST);
    bool is_at_edge = block->index == 0 || block->index == dim3_volume(launch->grid) - 1;
    bool is_sampled = screen->is_sampling || (is_at_edge && screen->credit > -OVERDRAFT / 2);
    block->core->screening = SCREEN_ALWAYS | (is_sampled ? SCREEN_SAMPLE : 0);
}

static AccessSignature signature_of(uint32_t number)
{
    return (AccessSignature)~number << 32 | number;
}

static AccessSignature thread_signature(const WarpStep *step, int lane)
{
    return signature_of((uint32_t)step->warp->block->index << THREAD_BITS |
                        warp_thread(step->executor, step->warp, step->first_lane + lane));
}

/* A barrier puts a block's threads in order, so from then on only the block's number counts. */
static void forget_threads(Users *users, int count)
{
    for (int i = 0; i < count; i++) {
        users[i].readers &= ~THREAD_PART;
        users[i].writers &= ~THREAD_PART;
    }
}

static int element_shift(const Op *op)
{
    return __builtin_ctz((unsigned)op->access_bytes | 4);
}

static int elements_per_lane(const Op *op)
{
    return op->access_bytes >> element_shift(op);
}

/* The bits that tell apart the lanes which share a whole line. */
static AccessSignature lane_part(int lane_elements)
{
    return BOTH_HALVES((ROW_LANES >> __builtin_ctz((unsigned)lane_elements)) - 1);
}

/* Takes over the line's slot for accesses of so many elements a lane. With 0, it only looks, and
 * returns NULL if the line is not there. */
ALWAYS_INLINE ScreenLine *look_up_line(const WarpStep *step, Address address, int shift,
                                       int lane_elements)
{
    const ThreadBlock *block = step->warp->block;
    bool is_shared = space_of(address) == SPACE_SHARED;
    uint64_t number = (address >> shift) / ROW_LANES, tag = number << 8 | shift;
    uint64_t owner = (uint64_t)(block->launch->id + 1) << 32 | (is_shared ? block->index : 0);
    /* Lines in a row lie in a row, from a place that differs for each array and element size. */
    uint64_t place = (is_shared ? block->index : number / GLOBAL_LINES) << 2 | shift;
    ScreenLine *line =
        block->launch->screen->lines +
        (is_shared ? GLOBAL_LINES + (number + slot_of(place, SHARED_LINES)) % SHARED_LINES
                   : (number + slot_of(place, GLOBAL_LINES)) % GLOBAL_LINES);
    uint64_t interval = block->index << 32 | block->core->barriers;
    bool is_there = line->tag == tag && line->owner == owner;
    if (!is_there && !lane_elements)
        return NULL;
    if (!is_there)
        *line = (ScreenLine){
            .tag = tag, .owner = owner, .lane_elements = lane_elements, .elements = line->elements};
    else if (line->interval != interval && line->is_split)
        forget_threads(line->elements, ROW_LANES);
    else if (line->interval != interval)
        forget_threads(&line->whole, 1);
    line->interval = interval;
    return line;
}

static ScreenLine *find_line(const WarpStep *step, const Op *op, Address address)
{
    return look_up_line(step, address, element_shift(op), elements_per_lane(op));
}

static void split_line(ScreenLine *line)
{
    if (!line->elements)
        line->elements = allocate(ROW_LANES * sizeof *line->elements);
    line->is_split = true;
    Users whole = line->whole;
    AccessSignature place = lane_part(line->lane_elements);
    AccessSignature of_readers = whole.readers & THREAD_PART ? place : 0;
    AccessSignature of_writers = whole.writers & THREAD_PART ? place : 0;
    int shift = __builtin_ctz(line->lane_elements);
    for (uint32_t i = 0; i < ROW_LANES; i++)
        line->elements[i] =
            (Users){.readers = whole.readers | (signature_of(i >> shift) & of_readers),
                    .writers = whole.writers | (signature_of(i >> shift) & of_writers)};
}

/* `others` has the bits in which the threads that it conflicts with differ from this one. */
static void note_conflict(const WarpStep *step, AccessSignature others, bool may_be_meant)
{
    const Launch *launch = step->warp->block->launch;
    bool is_within_warp = !(others & ~BOTH_HALVES(step->executor->spec->warp_size - 1));
    bool may_have_acquired =
        launch->screen->fenced == launch && step->warp->block->core->has_polled;
    may_be_meant |= may_have_acquired || (is_within_warp && step->warp->core->has_synced);
    screen_suspect(launch->screen, may_be_meant ? SUSPECT_ORDER : SUSPECT_RACE, launch);
}

static void get_stored_bytes(const WarpStep *step, const Op *op, int lane, uint8_t *bytes)
{
    for (int i = 0; i < op->piece_count; i++)
        memcpy(bytes + i * op->piece_bytes, step_row(step, op->pieces[i]) + lane, op->piece_bytes);
}

/* Many threads may raise one flag, or clear one counter. The lanes before this one store first. */
static bool changes_nothing(const WarpStep *step, const Op *op, RowMask lanes, int lane)
{
    uint8_t mine[8 * MAX_VECTOR], before[8 * MAX_VECTOR];
    Address address = step_address(step, op, lane);
    if (op->source)
        return false;
    int last = lane - 1;
    while (last >= 0 && !(lanes >> last & 1 && step_address(step, op, last) == address))
        last--;
    if (last >= 0)
        get_stored_bytes(step, op, last, before);
    else if (!warp_read_memory(step->executor, step->warp, step->first_lane + lane, address, before,
                               op->access_bytes))
        return false;
    get_stored_bytes(step, op, lane, mine);
    return memcmp(mine, before, op->access_bytes) == 0;
}

/* Adds `me` to the users, and returns how those that it conflicts with differ from it. */
ALWAYS_INLINE AccessSignature join_users(Users *users, bool is_store, AccessSignature me)
{
    AccessSignature others = users->writers | (is_store ? users->readers : 0);
    *(is_store ? &users->writers : &users->readers) |= me;
    return others & ~me;
}

static bool is_plain_load(const Op *op)
{
    return op->mode == MODE_READ && !op->instruction->is_volatile;
}

/* A load may come before an atomic that does no harm if it was stale: `if (x > *p) atomicMax`. */
static bool may_be_peek(const Launch *launch, const Op *op)
{
    const Screen *screen = launch->screen;
    return screen->atomics.launch == launch && screen->atomics.last_choice &&
           op->instruction <= screen->atomics.last_choice;
}

/* Screens the first of `lanes` and those after it in the same line. Returns the lanes left. */
static RowMask screen_lanes_of_line(const WarpStep *step, const Op *op, const Address *addresses,
                                    RowMask all, RowMask lanes)
{
    const Launch *launch = step->warp->block->launch;
    int shift = element_shift(op), count = elements_per_lane(op);
    Address start = addresses[first_lane(lanes)];
    if (space_of(start) != SPACE_GLOBAL && space_of(start) != SPACE_SHARED)
        return lanes & (lanes - 1);
    ScreenLine *line = find_line(step, op, start);
    if (!line->is_split)
        split_line(line);
    if (step->screening & SCREEN_SAMPLE && space_of(start) == SPACE_GLOBAL)
        launch->screen->credit -= LINE_COST; /* It is seldom in the host's cache. */
    bool is_store = op->mode == MODE_WRITE, is_atomic = op->mode == MODE_UPDATE;
    RowMask rivals = is_atomic ? line->loaded : is_plain_load(op) ? line->updated : 0, touched = 0;
    AccessSignature first = thread_signature(step, 0);
    for (; lanes; lanes &= lanes - 1) {
        int lane = first_lane(lanes);
        if ((addresses[lane] ^ start) >> shift >= ROW_LANES)
            break;
        AccessSignature me = first ^ BOTH_HALVES(lane), others = 0, readers = 0;
        unsigned element = (addresses[lane] >> shift) % ROW_LANES & -count;
        for (Users *users = line->elements + element, *end = users + count; users < end; users++) {
            readers |= users->readers & ~me;
            others |= join_users(users, is_store, me);
        }
        RowMask mine = ((1u << count) - 1) << element;
        if (others && (readers || !is_store || !changes_nothing(step, op, all, lane)))
            note_conflict(step, others, false);
        if (rivals & mine && readers)
            note_conflict(step, readers, may_be_peek(launch, op));
        touched |= mine;
    }
    line->loaded |= is_plain_load(op) ? touched : 0;
    line->updated |= is_atomic ? touched : 0;
    return lanes;
}

static void screen_lanes(const WarpStep *step, const Op *op, RowMask lanes)
{
    Address addresses[ROW_LANES];
    widen_addresses(op, step_row(step, op->operands[0]), addresses);
    for (RowMask left = lanes; left;)
        left = screen_lanes_of_line(step, op, addresses, lanes, left);
}

/* Compares an access with those that used the same bytes as elements of another size, as when one
 * member of a struct is written and the whole struct is read. */
static void screen_other_width(const WarpStep *step, const Op *op, RowMask lanes, int shift)
{
    for (; lanes; lanes &= lanes - 1) {
        int lane = first_lane(lanes);
        Address start = step_address(step, op, lane);
        ScreenLine *line = look_up_line(step, start, shift, 0);
        if (!line)
            continue;
        if (!line->is_split)
            split_line(line);
        AccessSignature others = 0;
        for (Address at = start; at < start + op->access_bytes; at += 1u << shift) {
            Users users = line->elements[(at >> shift) % ROW_LANES];
            others |= join_users(&users, op->mode == MODE_WRITE, thread_signature(step, lane));
        }
        if (others)
            note_conflict(step, others, false);
    }
}

static bool takes_whole_lines(const WarpStep *step, const Op *op, RowMask lanes, Address first)
{
    uint32_t size = op->access_bytes, differences = 0;
    if (lanes != UINT32_MAX || op->mode == MODE_UPDATE || first & (size * ROW_LANES - 1))
        return false;
    const uint32_t *row = step_row(step, op->operands[0]);
    for (uint32_t lane = 0, expected = row[0]; lane < ROW_LANES; lane++, expected += size)
        differences |= row[lane] ^ expected;
    return differences == 0;
}

/* False if it takes a look at each lane. */
static bool screen_whole_lines(const WarpStep *step, const Op *op, Address address)
{
    int count = elements_per_lane(op);
    for (int i = 0; i < count; i++) {
        ScreenLine *line = find_line(step, op, address + (Address)i * ROW_BYTES);
        AccessSignature me = thread_signature(step, i * ROW_LANES / count) & ~lane_part(count);
        Users users = line->whole;
        if (line->is_split || line->lane_elements != count ||
            join_users(&users, op->mode == MODE_WRITE, me))
            return false;
        line->whole = users;
        line->loaded |= is_plain_load(op) ? UINT32_MAX : 0;
    }
    return true;
}

static unsigned slot_of_region(const WarpStep *step, const Op *op, Address address)
{
    const Region *region = region_holds(op->region, address, 1)
                               ? op->region
                               : region_find(step->executor->memory, address);
    return slot_of(region ? region->address : 0, HASH_SLOTS);
}

/* Adds this access's size of element to those of its region, and returns the others. */
static unsigned other_widths(const Launch *launch, const Op *op, unsigned slot)
{
    Screen *screen = launch->screen;
    unsigned mine = 1u << element_shift(op);
    unsigned known = screen->widths[slot].launch == launch ? screen->widths[slot].shifts : 0;
    screen->widths[slot].launch = launch;
    screen->widths[slot].shifts = known | mine;
    return known & ~mine;
}

/* Most loads are of a kernel's inputs, and cannot conflict until the launch writes there too. */
static bool is_written(const WarpStep *step, const Op *op, unsigned slot)
{
    const Launch *launch = step->warp->block->launch;
    Screen *screen = launch->screen;
    const Launch **writer = &screen->writers[slot];
    if (op->mode != MODE_READ && *writer != launch) {
        *writer = launch;
        array_each (load, &screen->resting)
            (*load)->screening |= SCREEN_ALWAYS;
        screen->resting.count = 0;
    }
    return *writer == launch;
}

static void pay(WarpStep *step, int cost)
{
    Screen *screen = step->warp->block->launch->screen;
    screen->credit -= cost;
    if (screen->credit < -OVERDRAFT)
        step->screening = step->warp->block->core->screening = SCREEN_ALWAYS;
}

static void screen_access(WarpStep *step, Op *op, RowMask lanes)
{
    Address address = step_address(step, op, first_lane(lanes));
    bool is_global = space_of(address) == SPACE_GLOBAL;
    unsigned slot = is_global ? slot_of_region(step, op, address) : 0;
    bool is_at_risk = is_global && is_written(step, op, slot);
    bool can_rest = is_global ? !op->instruction->is_volatile : op->window != 0;
    if (!is_at_risk && can_rest && op->screening & SCREEN_ALWAYS) {
        op->screening = SCREEN_SAMPLE;
        if (is_global)
            array_push(&step->warp->block->launch->screen->resting, op);
    }
    bool is_sampled = step->screening & SCREEN_SAMPLE;
    if (!is_global && space_of(address) != SPACE_SHARED)
        return;
    if (!is_sampled && !is_at_risk)
        return;
    bool is_whole = takes_whole_lines(step, op, lanes, address);
    bool is_done = is_whole && screen_whole_lines(step, op, address);
    if (!is_done && (is_sampled || is_whole || is_power_of_two(lanes)))
        screen_lanes(step, op, lanes);
    if (!is_sampled && !is_power_of_two(lanes))
        return;
    int looks = is_done ? 0 : 1 + elements_per_lane(op) / 4;
    each_lane (shift, other_widths(step->warp->block->launch, op, slot)) {
        screen_other_width(step, op, lanes, (int)shift);
        looks++;
    }
    if (is_sampled)
        pay(step, ACCESS_COST + lane_count(lanes) * looks);
}

/* Integer atomics of one kind come out the same in any order, unless a thread looks at them. */
static void screen_atomic(const WarpStep *step, const Instruction *atomic)
{
    const Launch *launch = step->warp->block->launch;
    Screen *screen = launch->screen;
    if (screen->atomics.launch != launch) {
        screen->atomics.launch = launch;
        screen->atomics.kind = atomic->atomic;
        screen->atomics.last_choice = NULL;
    }
    const Instruction *last = screen->atomics.last_choice;
    if (atomic->atomic != ATOMIC_ADD && (!last || atomic > last))
        screen->atomics.last_choice = atomic;
    if (atomic->results[0] != NONE || atomic->atomic != screen->atomics.kind ||
        value_is_float(atomic->type) || atomic->atomic == ATOMIC_EXCHANGE ||
        atomic->atomic == ATOMIC_COMPARE_SWAP)
        screen_order(step->warp);
}

static bool is_off_stripe(const WarpStep *step, const Op *op, RowMask lanes)
{
    const Launch *launch = step->warp->block->launch;
    if (launch->screen->repeat != launch || step->screening & SCREEN_SAMPLE ||
        !op->has_wide_address || op->source || is_power_of_two(lanes))
        return false;
    return slot_of(step_address(step, op, first_lane(lanes)) / STRIPE_BYTES + launch->id, STRIPES);
}

void screen_instruction(WarpStep *step, Op *op, RowMask lanes)
{
    ThreadBlock *block = step->warp->block;
    Screen *screen = block->launch->screen;
    if (!op->was_screened) {
        op->was_screened = true;
        grant_burst(screen);
        step->screening = block->core->screening = SCREEN_ALWAYS | SCREEN_SAMPLE;
    }
    if (op->instruction->op == OP_FENCE) {
        screen->fenced = block->launch;
        return;
    }
    if (!op->access_bytes) { /* It reads the clock. */
        screen_suspect(screen, SUSPECT_ORDER, block->launch);
        return;
    }
    if (op->mode & MODE_READ && !is_plain_load(op))
        block->core->has_polled = true;
    if (op->mode == MODE_UPDATE)
        screen_atomic(step, op->instruction);
    if (is_off_stripe(step, op, lanes))
        return;
    if (op->source)
        screen_access(step, op->source, lanes);
    screen_access(step, op, lanes);
}
