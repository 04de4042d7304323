// The reference for fireworks. Sparks fly in double, and their light is added up in fixed point, so
// that the order of the atomics cannot change it.

constexpr double gravity = 0.15;
constexpr double drag = 3;
constexpr double dt = 1.0 / 64;
constexpr double full_light = 4294967296.0;

struct Burst {
  float across;  // In widths.
  float down;    // In heights.
  float speed;
  float colour[3];
};

constexpr int burst_count = 5;
__constant__ Burst bursts[burst_count] = {{0.50f, 0.36f, 0.42f, {1.6f, 0.8f, 0.15f}},
                                          {0.16f, 0.14f, 0.30f, {0.15f, 0.5f, 1.6f}},
                                          {0.86f, 0.26f, 0.28f, {1.5f, 0.1f, 0.3f}},
                                          {0.24f, 0.70f, 0.18f, {0.1f, 0.9f, 0.2f}},
                                          {0.76f, 0.82f, 0.20f, {0.7f, 0.15f, 1.2f}}};

// Turns random numbers from -1 to 1 into sparks that fly every way from near a burst's middle.
__global__ void make_bursts(float* sparks, int n, int height, int width) {
  const int spark = blockIdx.x * blockDim.x + threadIdx.x;
  if (spark >= n) {
    return;
  }
  float* field = sparks + spark;
  const Burst& burst = bursts[spark % burst_count];
  // Few sparks reach the top edge by chance, so one of the highest burst is aimed at it.
  const bool goes_up = spark == 1;
  const double half_turns = goes_up ? 1.5 : 2.0 * (spark + 3.0 * field[2 * n]) / n;
  const double speed = burst.speed * (goes_up ? 1 : 0.75 + 0.25 * field[3 * n]);
  field[0] = static_cast<float>(double{burst.across} * width / height + 0.004 * field[0]);
  field[n] = static_cast<float>(burst.down + 0.004 * field[n]);
  field[2 * n] = static_cast<float>(speed * cospi(half_turns));
  field[3 * n] = static_cast<float>(speed * sinpi(half_turns));
  for (int channel = 0; channel < 3; ++channel) {
    float& colour = field[(4 + channel) * n];
    colour = static_cast<float>(burst.colour[channel] * (1 + 0.3 * colour));
  }
}

__global__ void reference(const float* sparks, unsigned long long* totals, int n, int steps,
                          int height, int width) {
  const int spark = blockIdx.x * blockDim.x + threadIdx.x;
  if (spark >= n) {
    return;
  }
  double x = sparks[spark];
  double y = sparks[n + spark];
  double vx = sparks[2 * n + spark];
  double vy = sparks[3 * n + spark];
  for (int step = 1; step <= steps; ++step) {
    const double kept = 1 - drag * sqrt(vx * vx + vy * vy) * dt;
    x += vx * dt;
    y += vy * dt;
    vx = kept * vx;
    vy = kept * vy + gravity * dt;

    const double u = x * height;
    const double v = y * height;
    for (int corner = 0; corner < 4; ++corner) {
      const int col = static_cast<int>(floor(u)) + corner % 2;
      const int row = static_cast<int>(floor(v)) + corner / 2;
      if (row < 0 || row >= height || col < 0 || col >= width) {
        continue;
      }
      const double share = (1 - fabs(u - col)) * (1 - fabs(v - row)) * step / steps;
      for (int channel = 0; channel < 3; ++channel) {
        const double amount = full_light * share * sparks[(4 + channel) * n + spark];
        atomicAdd(&totals[3 * (row * width + col) + channel],
                  static_cast<unsigned long long>(amount));
      }
    }
  }
}

__global__ void develop(const unsigned long long* totals, unsigned char* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) {
    const double light = totals[index] / full_light;
    out[index] = static_cast<unsigned char>(255 * light / (1 + light) + 0.5);
  }
}

void prepare(float* sparks, float* light, unsigned char* out, int n, int steps, int height,
             int width) {
  make_bursts<<<(n + 255) / 256, 256>>>(sparks, n, height, width);
}

void solve(const float* sparks, float* light, unsigned char* out, int n, int steps, int height,
           int width) {
  const int count = 3 * height * width;
  unsigned long long* totals = nullptr;
  cudaMalloc(&totals, count * sizeof(*totals));
  cudaMemset(totals, 0, count * sizeof(*totals));
  reference<<<(n + 255) / 256, 256>>>(sparks, totals, n, steps, height, width);
  develop<<<(count + 255) / 256, 256>>>(totals, out, count);
  cudaFree(totals);
}

// Each frame is the photograph itself, with the shutter left open a little longer.
void draw(float* sparks, float* light, unsigned char* out, int n, int steps, int height, int width,
          unsigned char* picture, int picture_height, int picture_width, int frame) {
  cudaMemcpy(picture, out, 3 * height * width, cudaMemcpyDeviceToDevice);
}
