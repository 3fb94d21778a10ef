// Stands for <cuda/pipeline>. Copies are done at once, so a thread's own pipeline has nothing to do.
// One that threads share has two barriers for each stage.
#ifndef HIPIFY_CUDA_STAGES_H
#define HIPIFY_CUDA_STAGES_H

#include "cuda_barrier.h"

#ifdef HIPIFY_HAS_SCALAR
extern "C++" {
namespace hipify {

enum class pipeline_role { producer, consumer };

namespace grouping {

template <thread_scope Scope>
struct Stage {
  barrier<Scope> filled, emptied;
};

// The stage that a thread comes to next, and whether it has been round them all an odd number of times.
struct Turn {
  unsigned char stage;
  bool odd;
  HIPIFY_SCALAR void advance(unsigned stages) {
    if (++stage == stages) stage = 0, odd = !odd;
  }
};

}  // namespace grouping

template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  grouping::Stage<Scope> stages_[Stages];
  unsigned users_, producers_;
};

template <thread_scope Scope>
class pipeline {
  grouping::Stage<Scope>* stages_;
  unsigned* users_;  // Null once this thread has quit.
  unsigned char count_;
  grouping::Turn head_ = {}, tail_ = {};

 public:
  template <unsigned char Stages>
  HIPIFY_SCALAR explicit pipeline(pipeline_shared_state<Scope, Stages>* state)
      : stages_(state->stages_), users_(&state->users_), count_(Stages) {}
  HIPIFY_SCALAR pipeline(pipeline&& other)
      : stages_(other.stages_), users_(other.users_), count_(other.count_), head_(other.head_), tail_(other.tail_) {
    other.users_ = nullptr;
  }
  HIPIFY_SCALAR ~pipeline() { quit(); }

  // In the first round, the phase before the first counts as ended.
  HIPIFY_SCALAR void producer_acquire() { stages_[head_.stage].emptied.wait_parity(!head_.odd); }
  HIPIFY_SCALAR void producer_commit() { stages_[head_.stage].filled.arrive(), head_.advance(count_); }
  HIPIFY_SCALAR void consumer_wait() { stages_[tail_.stage].filled.wait_parity(tail_.odd); }
  HIPIFY_SCALAR void consumer_release() { stages_[tail_.stage].emptied.arrive(), tail_.advance(count_); }

  // True for the last thread.
  HIPIFY_SCALAR bool quit() {
    unsigned* const users = users_;
    users_ = nullptr;
    return users && scalar::fetch_sub(users, 1, __ATOMIC_ACQ_REL, scalar::scope_of(Scope)) == 1;
  }
};

template <>
class pipeline<thread_scope_thread> {
 public:
  HIPIFY_SCALAR void producer_acquire() {}
  HIPIFY_SCALAR void producer_commit() {}
  HIPIFY_SCALAR void consumer_wait() {}
  HIPIFY_SCALAR void consumer_release() {}
  HIPIFY_SCALAR bool quit() { return true; }
};

HIPIFY_SCALAR pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <unsigned char Pending>
HIPIFY_SCALAR void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}
template <thread_scope Scope>
HIPIFY_SCALAR void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

namespace grouping {

template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_SCALAR pipeline<Scope> start_stages(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                           size_t producers, size_t consumers) {
  if (group.thread_rank() == 0) {
    for (Stage<Scope>& stage : state->stages_) init(&stage.filled, producers), init(&stage.emptied, consumers);
    state->users_ = group.size();
  }
  group.sync();
  return pipeline<Scope>(state);
}

}  // namespace grouping

template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_SCALAR pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return grouping::start_stages(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_SCALAR pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                            size_t producers) {
  return grouping::start_stages(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_SCALAR pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                            pipeline_role role) {
  if (group.thread_rank() == 0) state->producers_ = 0;
  group.sync();
  if (role == pipeline_role::producer) scalar::fetch_add(&state->producers_, 1, __ATOMIC_RELAXED, scalar::scope_of(Scope));
  group.sync();
  return make_pipeline(group, state, size_t(state->producers_));
}

}  // namespace hipify
}
#endif

#endif
